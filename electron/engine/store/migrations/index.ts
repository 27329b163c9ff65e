import { firstSchema } from './001-first-schema.ts'

/** Forward only. A database's `user_version` is the number of these that it has had. Never edit a released one. */
export const MIGRATIONS: readonly string[] = [firstSchema]
