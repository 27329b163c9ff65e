import { inSpan, type Span } from '../../../shared/time.ts'
import type { RequestFact, ThreadEvent, ThreadFacts } from '../facts.ts'
import type { Database } from './database.ts'

export interface Forgetting {
  sessions: string[]
  requests: string[]
  period?: Span
}

export interface Forgotten {
  sessions: ReadonlySet<string>
  hasTime(at: number): boolean
  hasRequest(request: RequestFact): boolean
  hasEvent(thread: ThreadFacts, event: ThreadEvent): boolean
}

const keysOf = (db: Database, kind: string): string[] =>
  db.sql<string>('SELECT key FROM forgotten WHERE kind = ?').pluck().all(kind)

function periodsOf(db: Database): Span[] {
  return keysOf(db, 'period').map((key) => {
    const [from = 0, until = 0] = key.split(' ').map(Number)
    return { from, until }
  })
}

/** What must stay out of the database although its log remains. */
export function loadForgotten(db: Database): Forgotten {
  const periods = periodsOf(db)
  const isInPeriod = (at: number): boolean => periods.some((period) => inSpan(at, period))
  const anyRequests = db.sql(`SELECT 1 FROM forgotten WHERE kind = 'request' LIMIT 1`).get() !== undefined
  const findRequest = db.sql(`SELECT 1 FROM forgotten WHERE kind = 'request' AND key = ?`)
  const helpers = new Set(keysOf(db, 'helper'))
  return {
    sessions: new Set(keysOf(db, 'session')),
    hasTime: isInPeriod,
    hasRequest: ({ id, at }) => isInPeriod(at) || (anyRequests && findRequest.get(id) !== undefined),
    hasEvent: ({ sessionId, agentId }, { at }) =>
      (at > 0 && isInPeriod(at)) || (helpers.size > 0 && helpers.has(`${sessionId} ${agentId}`)),
  }
}

export function addForgotten(db: Database, { sessions, requests, period }: Forgetting): void {
  const add = db.sql('INSERT OR IGNORE INTO forgotten VALUES (?, ?)')
  for (const id of sessions) add.run('session', id)
  for (const id of requests) add.run('request', id)
  if (period) add.run('period', `${Math.max(0, period.from)} ${period.until}`)
}

const GONE_SESSIONS = `SELECT key FROM forgotten WHERE kind = 'session'`
const GONE_THREADS = `SELECT id FROM threads WHERE session_id IN (${GONE_SESSIONS})`

/** Deletes every fact that is marked as forgotten. Call inside a write transaction. */
export function purgeForgotten(db: Database): void {
  db.connection.exec('INSERT OR IGNORE INTO stale_sessions SELECT session_id FROM threads')
  for (const { from, until } of periodsOf(db)) {
    db.sql('DELETE FROM requests WHERE at >= ? AND at < ?').run(from, until)
    db.sql('DELETE FROM events WHERE at > 0 AND at >= ? AND at < ?').run(from, until)
    db.sql('DELETE FROM plan_readings WHERE at >= ? AND at < ?').run(from, until)
    // A helper's description has no time of its own, so it goes with the helper that began in the period.
    db.sql(
      `INSERT OR IGNORE INTO forgotten SELECT 'helper', session_id || ' ' || agent_id FROM threads
       WHERE agent_id <> '' AND started_at >= ? AND started_at < ? AND id NOT IN (SELECT thread FROM requests)`,
    ).run(from, until)
  }
  db.connection.exec(`
    DELETE FROM requests WHERE id IN (SELECT key FROM forgotten WHERE kind = 'request');
    DELETE FROM request_copies WHERE thread IN (${GONE_THREADS}) OR request_id NOT IN (SELECT id FROM requests);
    -- A request that another session made, and a forgotten one only repeated, moves to a thread that stays.
    UPDATE requests SET thread = kept.thread
      FROM (SELECT request_id, min(thread) AS thread FROM request_copies GROUP BY request_id) AS kept
      WHERE kept.request_id = requests.id AND requests.thread IN (${GONE_THREADS});
    DELETE FROM request_copies WHERE (thread, request_id) IN (SELECT thread, id FROM requests);
    DELETE FROM requests WHERE thread IN (${GONE_THREADS});
    DELETE FROM events WHERE thread IN (${GONE_THREADS})
      OR thread IN (SELECT id FROM threads WHERE session_id || ' ' || agent_id IN (SELECT key FROM forgotten WHERE kind = 'helper'));
    DELETE FROM threads WHERE id IN (${GONE_THREADS});
    DELETE FROM shown_levels WHERE helper_key NOT IN (
      SELECT agent_id FROM threads WHERE id IN (SELECT thread FROM events)
      UNION SELECT session_id || '/' || agent_id FROM threads WHERE id IN (SELECT thread FROM events));
    DELETE FROM session_variables WHERE session_id IN (${GONE_SESSIONS});
    DELETE FROM session_links WHERE session_id IN (${GONE_SESSIONS}) OR other_id IN (${GONE_SESSIONS});
    UPDATE files SET carry = NULL WHERE EXISTS (SELECT 1 FROM forgotten WHERE kind = 'session' AND instr(files.path, key));
    DELETE FROM digests;
    DELETE FROM digest_work;
  `)
  db.touchContext()
}

/** Rewrites the file and empties its journal, so that deleted text is not left in free pages. */
export function scrub(db: Database): void {
  db.connection.exec('VACUUM')
  db.connection.pragma('wal_checkpoint(TRUNCATE)')
}
