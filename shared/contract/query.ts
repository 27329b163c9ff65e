import { z } from 'zod'
import { LEVELS } from '../effort.ts'
import { HELPER_ROLES } from './work.ts'

export const shortText = z.string().max(300)
export const pathText = z.string().min(1).max(4096)
export const level = z.enum(LEVELS)

/** The one value that drives every view, in the window and on the command line. */
export const querySchema = z
  .object({
    since: shortText,
    until: shortText,
    timezone: shortText,
    project: pathText,
    session: shortText,
    stage: shortText,
    model: shortText,
    role: z.enum([...HELPER_ROLES, 'main']),
    effort: shortText,
    machine: shortText,
  })
  .partial()

export type Query = z.infer<typeof querySchema>
