import type { Database } from './database.ts'

/** Differs from the last time whenever this connection or any other has written since. */
export const changeMark = (db: Database): string =>
  db.sql<string>(`SELECT data_version || ' ' || total_changes() FROM pragma_data_version`).pluck().get()!
