/** A failure whose message is written for the user: what happened, to what, and what to do. */
export class UserError extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))
