import { messageOf, UserError } from '../../shared/errors.ts'

export const codeOf = (error: unknown): string => String((error as { code?: unknown } | null)?.code ?? '')
export const isMissing = (error: unknown): boolean => ['ENOENT', 'ENOTDIR'].includes(codeOf(error))
export const isDamage = (error: unknown): boolean => /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error))

const ADVICE: [code: RegExp, advice: string][] = [
  [/^(EACCES|EPERM|EROFS|SQLITE_(READONLY|CANTOPEN|PERM))/, 'permission was denied. Check who may read and write it'],
  [/^(ENOSPC|EDQUOT|SQLITE_FULL)/, 'the disk is full. Free some space and try again; nothing stored was lost'],
  [
    /^SQLITE_IOERR/,
    'the disk could not be read or written, and may be full. Check it and try again; nothing stored was lost',
  ],
  [/^SQLITE_BUSY/, 'another program has held the database for over a minute. Close it and try again'],
  [/^ENOENT/, 'it, or the folder that should hold it, does not exist. Check the path'],
  [/^(ENOTDIR|EEXIST)/, 'part of that path is a file, not a folder. Check the path'],
  [/^EISDIR/, 'it is a folder. Name a file'],
  [/^ELOOP/, 'its symbolic links form a loop. Remove the link'],
  [/^E[MN]FILE/, 'too many files are open. Close other programs, or raise the limit'],
]

/** What happened, to which file, and what to do. `subject` names the file when the error does not. */
export function explain(error: unknown, subject?: string): string {
  if (error instanceof UserError) return error.message
  const path = (error as { path?: string } | null)?.path ?? subject
  const advice = ADVICE.find(([code]) => code.test(codeOf(error)))?.[1]
  if (advice) return `Could not use ${path ?? 'a file'}: ${advice}.`
  return `Something unexpected went wrong${path ? ` with ${path}` : ''}: ${messageOf(error)}. Try again, and report it if it repeats.`
}
