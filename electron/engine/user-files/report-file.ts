import { UserError } from '../../../shared/errors.ts'
import { realPath, statOrNull } from '../ingest/small-files.ts'
import { below } from '../locations.ts'
import { isOurDatabase } from '../store/database.ts'
import type { Workspace } from '../workspace.ts'
import { replaceFile } from './edits.ts'

/** A report may replace an older one, but never the history, a backup, a log or a setting. */
export function saveReport({ options, intake }: Workspace, path: string, text: string): void {
  const file = realPath(path)
  const folders = [options.dataDir, ...intake.sources.filter(({ kind }) => kind !== 'worca').map(({ path }) => path)]
  if (statOrNull(file) && (folders.some((folder) => below(realPath(folder), file) !== null) || isOurDatabase(file)))
    throw new UserError(`${file} belongs to Effortscope or Claude Code, so it was left alone. Name another file.`)
  replaceFile(file, text)
}
