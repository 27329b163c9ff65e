import { BUCKET } from '../../../shared/time.ts'
import type { PlanReading } from '../facts.ts'
import type { SpoolLine } from '../sources/status-line/spool.ts'
import type { Database } from './database.ts'
import { loadForgotten } from './forgotten.ts'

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
