import type { z } from 'zod'
import { UserError } from '../errors.ts'

/** Types vanish at run time, so whatever a page sends is checked against its call's schema. */
export function readInput<Schemas extends Record<string, z.ZodType>>(
  schemas: Schemas,
  name: string,
  input: unknown,
): z.infer<Schemas[keyof Schemas]> {
  if (!Object.hasOwn(schemas, name)) throw new UserError('Effortscope has no such call.')
  const result = schemas[name]!.safeParse(input)
  if (result.success) return result.data as z.infer<Schemas[keyof Schemas]>
  const { message, path } = result.error.issues[0]!
  throw new UserError(
    `${message}${/^(Invalid|Too) /.test(message) && path.length > 0 ? ` (${String(path.at(-1))})` : ''}.`,
  )
}
