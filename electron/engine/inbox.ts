import { join } from 'node:path'
import { UserError } from '../../shared/errors.ts'
import { LIMITS } from '../../shared/limits.ts'
import { explain } from './failures.ts'
import { namesIn, readText, statOrNull } from './ingest/small-files.ts'
import { claimOnce, wasClaimed } from './store/done-once.ts'
import { takeTasks } from './tasks-intake.ts'
import type { Workspace } from './workspace.ts'

/** A folder for saved `/tasks` screens. Each state of a file is read once, and the file is left as it is. */
export class Inbox {
  readonly folder: string
  problems: string[] = []
  private readonly workspace: Workspace

  constructor(workspace: Workspace) {
    this.workspace = workspace
    this.folder = join(workspace.options.dataDir, 'inbox')
  }

  /** Returns whether anything changed. */
  read(): boolean {
    const { db } = this.workspace
    const before = this.problems.join()
    this.problems = []
    let tookAny = false
    for (const name of namesIn(this.folder)) {
      const path = join(this.folder, name)
      const stats = statOrNull(path)
      const id = `inbox:${stats?.ino}:${stats?.mtimeMs}:${stats?.size}`
      if (name.startsWith('.') || !stats?.isFile() || stats.size === 0 || wasClaimed(db, id)) continue
      try {
        // A screen cannot show a helper that began after it was saved.
        takeTasks(this.workspace, readText(path, LIMITS.pastedBytes) ?? '', {
          until: new Date(stats.mtimeMs + 1000).toISOString(),
        })
        tookAny = claimOnce(db, id) || tookAny
      } catch (error) {
        this.problems.push(
          error instanceof UserError && !error.message.includes(path)
            ? `${path}: ${error.message}`
            : explain(error, path),
        )
      }
    }
    return tookAny || this.problems.join() !== before
  }
}
