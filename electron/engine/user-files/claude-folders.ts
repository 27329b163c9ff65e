import { UserError } from '../../../shared/errors.ts'
import type { Workspace } from '../workspace.ts'

/** The Claude folders in use, or else the one that Claude Code would make. */
export function claudeFolders({ intake }: Workspace): string[] {
  const all = intake.sources.filter(({ kind }) => kind === 'claude-code')
  const existing = all.filter(({ found }) => found)
  return (existing.length > 0 ? existing : all.slice(0, 1)).map(({ path }) => path)
}

/** The folder to write the user's configuration in: the one named, or else the first. */
export function userFolder(workspace: Workspace, named?: string): string {
  const folders = claudeFolders(workspace)
  if (folders.length === 0) throw new UserError('No Claude folder is among the sources. Name one with --claude-dir.')
  if (named && !folders.includes(named)) throw new UserError(`${named} is not one of the Claude folders being read.`)
  return named ?? folders[0]!
}
