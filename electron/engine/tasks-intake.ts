import type { TaskRow } from '../../shared/contract/audit.ts'
import type { Query } from '../../shared/contract/query.ts'
import { matchTasks } from './analysis/audit/match-tasks.ts'
import { readTasks } from './sources/tasks/screen.ts'
import { saveShown } from './store/shown-levels.ts'
import type { Workspace } from './workspace.ts'

/** Matches a `/tasks` screen to helpers, and keeps the rows that found theirs. */
export function takeTasks(workspace: Workspace, text: string, query: Query): TaskRow[] {
  const shown = readTasks(text)
  const rows = workspace.within(query, (scope) => matchTasks(shown, scope))
  const { db } = workspace
  db.write(() => {
    for (const row of rows) if (row.helper) saveShown(db, row.helper.key, row)
    db.touchContext()
  })
  return rows
}
