import type { Span } from '../../../shared/time.ts'
import type { Database } from './database.ts'
import { periodsOf } from './forgotten.ts'

const goneKeys = (kind: string): string => `SELECT key FROM forgotten WHERE kind = '${kind}'`
const GONE_SESSIONS = goneKeys('session')
const GONE_THREADS = `SELECT id FROM threads WHERE session_id IN (${GONE_SESSIONS})`
const GONE_HELPERS = `SELECT id FROM threads WHERE session_id || ' ' || agent_id IN (${goneKeys('helper')})`
const IDLE = 'id NOT IN (SELECT thread FROM requests UNION SELECT thread FROM request_copies)'

/** Deletes forgotten requests, and marks what cannot stand without them. */
function purgeRequests(db: Database, periods: Span[]): void {
  const threadsOf = (sql: string, ...values: number[]): number[] =>
    db
      .sql<number>(`${sql} RETURNING thread`)
      .pluck()
      .all(...values)
  const losers = new Set([
    ...periods.flatMap(({ from, until }) => threadsOf('DELETE FROM requests WHERE at >= ? AND at < ?', from, until)),
    ...threadsOf(`DELETE FROM requests WHERE id IN (${goneKeys('request')})`),
    ...threadsOf('DELETE FROM request_copies WHERE request_id NOT IN (SELECT id FROM requests)'),
  ])
  const [losing, ids] = ['FROM threads WHERE id IN (SELECT value FROM json_each(?))', JSON.stringify([...losers])]
  // Against the session's own total, the forgotten requests would show as billed and never logged.
  db.sql(`INSERT OR IGNORE INTO forgotten SELECT 'total', session_id ${losing}`).run(ids)
  // A helper's description has no time of its own, so it goes with the helper's last request.
  const markHelpers = `INSERT OR IGNORE INTO forgotten SELECT 'helper', session_id || ' ' || agent_id`
  db.sql(`${markHelpers} ${losing} AND agent_id <> '' AND ${IDLE}`).run(ids)
  for (const { from, until } of periods) {
    const begun = 'FROM threads WHERE started_at >= ? AND started_at < ?'
    db.sql(`${markHelpers} ${begun} AND agent_id <> '' AND ${IDLE}`).run(from, until)
  }
}

/** The agents and settings of folders that no session is left in. */
function purgeConfiguration(db: Database): void {
  const places = `content ->> 'kind' = 'place'`
  const emptied = `${places} AND path NOT IN (SELECT cwd FROM threads WHERE cwd IS NOT NULL)`
  const rootsOf = (which: string): string =>
    `SELECT value FROM (SELECT content FROM config_copies WHERE ${which}), json_each(content, '$.roots')`
  const isUnused = `root IN (${rootsOf(emptied)}) AND root NOT IN (${rootsOf(`${places} AND NOT (${emptied})`)})`
  db.connection.exec(`
    DELETE FROM config_checks WHERE ${isUnused};
    DELETE FROM config_copies WHERE ${isUnused} AND content ->> 'scope' IN ('project', 'local');
    DELETE FROM config_copies WHERE ${emptied};
  `)
}

/** Deletes every fact that is marked as forgotten. Call inside a write transaction. */
export function purgeForgotten(db: Database): void {
  const periods = periodsOf(db)
  db.connection.exec('INSERT OR IGNORE INTO stale_sessions SELECT session_id FROM threads')
  purgeRequests(db, periods)
  db.connection.exec(`
    DELETE FROM request_copies WHERE thread IN (${GONE_THREADS});
    -- A request that another session made, and a forgotten one only repeated, moves to a thread that stays.
    UPDATE requests SET thread = kept.thread
      FROM (SELECT request_id, min(thread) AS thread FROM request_copies GROUP BY request_id) AS kept
      WHERE kept.request_id = requests.id AND requests.thread IN (${GONE_THREADS});
    DELETE FROM request_copies WHERE (thread, request_id) IN (SELECT thread, id FROM requests);
    DELETE FROM requests WHERE thread IN (${GONE_THREADS});
    -- A fork repeats the calls of a forgotten request, and their results.
    INSERT OR IGNORE INTO forgotten
      SELECT 'call', key FROM events WHERE kind = 'call' AND data ->> 'request' IN (${goneKeys('request')});
    DELETE FROM events WHERE thread IN (${GONE_THREADS}) OR thread IN (${GONE_HELPERS})
      OR key IN (${goneKeys('call')}) OR data ->> 'request' IN (${goneKeys('request')})
      OR kind = 'cost-state' AND thread IN (SELECT id FROM threads WHERE session_id IN (${goneKeys('total')}));
    DELETE FROM threads WHERE id IN (${GONE_THREADS}) OR id IN (${GONE_HELPERS}) AND ${IDLE};
  `)
  for (const { from, until } of periods) {
    db.sql('DELETE FROM events WHERE at > 0 AND at >= ? AND at < ?').run(from, until)
    db.sql('DELETE FROM plan_readings WHERE at >= ? AND at < ?').run(from, until)
    db.sql(
      `DELETE FROM threads WHERE started_at >= ? AND started_at < ? AND session_id NOT IN (
         SELECT session_id FROM threads WHERE NOT (${IDLE}) OR id IN (SELECT thread FROM events))`,
    ).run(from, until)
  }
  db.connection.exec(`
    DELETE FROM shown_levels WHERE helper_key NOT IN (
      SELECT agent_id FROM threads WHERE id IN (SELECT thread FROM events)
      UNION SELECT session_id || '/' || agent_id FROM threads WHERE id IN (SELECT thread FROM events));
    DELETE FROM session_variables WHERE session_id IN (${GONE_SESSIONS});
    DELETE FROM session_links WHERE session_id IN (${GONE_SESSIONS}) OR other_id IN (${GONE_SESSIONS});
    UPDATE files SET carry = NULL WHERE EXISTS (SELECT 1 FROM forgotten WHERE kind = 'session' AND instr(files.path, key));
    DELETE FROM digests;
    DELETE FROM digest_work;
  `)
  purgeConfiguration(db)
  db.touchContext()
}

/** Rewrites the file and empties its journal, so that deleted text is not left in free pages. */
export function scrub(db: Database): void {
  db.connection.exec('VACUUM')
  db.connection.pragma('wal_checkpoint(TRUNCATE)')
}
