import type { TaskRow } from '../../../shared/contract/audit.ts'
import type { Level } from '../../../shared/effort.ts'
import { BUCKET } from '../../../shared/time.ts'
import type { PlanReading } from '../facts.ts'
import type { SpoolLine } from '../sources/status-line/spool.ts'
import type { Database } from './database.ts'
import { loadForgotten } from './forgotten.ts'

/** A row with no level, such as one under "Earlier in this session", does not erase a level seen before. */
export function saveShown(db: Database, helperKey: string, { description, status, model, shown }: TaskRow): void {
  db.sql(
    `INSERT INTO shown_levels VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
       status = ifnull(excluded.status, status), model = ifnull(excluded.model, model), level = ifnull(excluded.level, level)`,
  ).run(helperKey, description, status, model, shown)
}

export const shownLevels = (db: Database): Map<string, Level> =>
  new Map(db.sql<[string, Level]>('SELECT helper_key, level FROM shown_levels WHERE level IS NOT NULL').raw().all())

/** A session's first payload may come from a terminal that was idle, so it is as old as that session's last reply. */
function readAt(db: Database, { at, sample: { session } }: SpoolLine): number {
  if (db.sql('SELECT 1 FROM plan_readings WHERE session_id = ?').get(session)) return at
  const lastReply = db.sql<number | null>(
    'SELECT max(at) FROM requests WHERE at <= ? AND thread IN (SELECT id FROM threads WHERE session_id = ?)',
  )
  return lastReply.pluck().get(at, session) ?? at
}

export function saveSpoolLines(db: Database, lines: SpoolLine[]): void {
  const { machine } = db
  const forgotten = loadForgotten(db)
  for (const line of lines) {
    const { sample } = line
    if (forgotten.hasTime(line.at)) continue
    const at = readAt(db, line)
    for (const { name, usedPercent, resetsAt } of sample.windows) {
      db.sql('INSERT OR IGNORE INTO plan_readings VALUES (?, ?, ?, ?, ?, ?, ?, ?)').run(
        sample.session,
        sample.apiMs,
        name,
        usedPercent,
        resetsAt,
        at,
        sample.folder,
        machine,
      )
    }
    if (!sample.variable || forgotten.sessions.has(sample.session)) continue
    if (
      db.sql('INSERT OR IGNORE INTO session_variables VALUES (?, ?, ?)').run(sample.session, sample.variable, at)
        .changes > 0
    )
      db.touchContext()
  }
}

/** The last reading of each window in each quarter of an hour, oldest first. */
export const planReadings = (db: Database, since: number): PlanReading[] =>
  db
    .sql<PlanReading>(
      `SELECT folder, name, max(at) AS at, used_percent AS usedPercent, resets_at AS resetsAt FROM plan_readings
       WHERE at >= ? GROUP BY folder, name, at / ${BUCKET} ORDER BY 3`,
    )
    .all(since)

export interface SessionVariable {
  sessionId: string
  value: string
  at: number
}

export const sessionVariables = (db: Database): SessionVariable[] =>
  db.sql<SessionVariable>('SELECT session_id AS sessionId, value, at FROM session_variables ORDER BY at').all()

export const wasClaimed = (db: Database, id: string): boolean =>
  db.sql('SELECT 1 FROM done_once WHERE id = ?').get(id) !== undefined

/** True the first time only, in any process. It only reads on later calls, so it never waits for a writer. */
export const claimOnce = (db: Database, id: string): boolean =>
  !wasClaimed(db, id) && db.sql('INSERT OR IGNORE INTO done_once VALUES (?)').run(id).changes > 0
