import { join } from 'node:path'
import { UserError } from '../../../shared/errors.ts'
import { realPath, statOrNull } from '../ingest/small-files.ts'
import { below, configuredClaudeDirs, defaultDataDir, managedDir, typedPath, usualClaudeDirs } from '../locations.ts'
import { DATABASE_FILE, isOurDatabase } from '../store/database.ts'
import type { Workspace } from '../workspace.ts'
import { claudeFolders } from './claude-folders.ts'

/** A log anywhere, or a project's configuration. A worktree is ordinary code, although it lies in `.claude`. */
const CLAUDE_FILE = /\.jsonl$|[\\/]\.claude(\.json$|[\\/](?!worktrees[\\/]))/i

const refusal = (file: string, reason: string): UserError =>
  new UserError(`${file} ${reason}, so it was left alone. Name another file.`)

/** The real path of a file that the user named. Even reading the open database would release this process's locks. */
export function namedFile({ options }: Workspace, typed: string): string {
  const file = realPath(typedPath(typed))
  if (file.replace(/-(wal|shm|journal)$/, '') === realPath(join(options.dataDir, DATABASE_FILE)))
    throw refusal(file, 'is the database itself')
  return file
}

/** Where to write. A backup replaces only a backup; a report replaces anything but history, a log or a setting. */
export function outputFile(workspace: Workspace, typed: string, kind: 'report' | 'backup'): string {
  const file = namedFile(workspace, typed)
  const stats = statOrNull(file)
  if (!stats) return file
  if (!stats.isFile()) throw refusal(file, 'is not a regular file')
  if (kind === 'backup') {
    if (stats.size > 0 && !isOurDatabase(file)) throw refusal(file, 'exists and is not an Effortscope backup')
    return file
  }
  // The sample, and a named source, leave the user's own folders out of the workspace.
  const folders = [
    workspace.options.dataDir,
    defaultDataDir(),
    ...claudeFolders(workspace),
    ...configuredClaudeDirs(),
    ...usualClaudeDirs(),
    managedDir(),
  ]
  const isClaudeFile = [file, typedPath(typed)].some((path) => CLAUDE_FILE.test(path))
  if (isClaudeFile || isOurDatabase(file) || folders.some((folder) => below(realPath(folder), file) !== null))
    throw refusal(file, 'belongs to Effortscope or Claude Code')
  return file
}
