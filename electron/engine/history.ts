import type { Results } from '../../shared/contract/calls.ts'
import { UserError } from '../../shared/errors.ts'
import { explain } from './failures.ts'
import { rebuildStale } from './ingest/rebuild.ts'
import { copyDatabase } from './store/backups.ts'
import { hasForgotten } from './store/forgotten.ts'
import { mergeBackup } from './store/merge.ts'
import { scrub } from './store/purge.ts'
import { namedFile, outputFile } from './user-files/output-file.ts'
import type { Workspace } from './workspace.ts'

export function backUp(workspace: Workspace, typed: string): Results['backup'] {
  const file = outputFile(workspace, typed, 'backup')
  try {
    copyDatabase(workspace.db.connection, file)
  } catch (error) {
    throw new UserError(explain(Object.assign(error as Error, { path: file })))
  }
  return { file }
}

export async function merge(workspace: Workspace, typed: string): Promise<Results['merge']> {
  const { db, options } = workspace
  const newRequests = mergeBackup(db, namedFile(workspace, typed), options.dataDir)
  await rebuildStale(db)
  if (hasForgotten(db)) scrub(db)
  return { newRequests }
}
