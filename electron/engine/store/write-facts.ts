import { isUniqueAgentId, mergeRequest, PARSER_VERSION, type RequestFact, type ThreadFacts } from '../facts.ts'
import type { Database } from './database.ts'
import { loadForgotten, type Forgotten } from './forgotten.ts'
import { fromRow, REQUEST_COLUMNS, toRow, type RequestRow } from './request-rows.ts'

const PLACES = REQUEST_COLUMNS.replace(/\w+/g, '?')
/** A call into SQLite costs as much as a row does, so rows go in several at a time. */
const ROWS_AT_ONCE = 12
const INSERT_REQUESTS = Array.from(
  { length: ROWS_AT_ONCE + 1 },
  (_, count) => `INSERT OR IGNORE INTO requests VALUES ${Array(count).fill(`(?, ${PLACES})`).join()}`,
)
const FIND_REQUEST = `SELECT ${REQUEST_COLUMNS}, thread FROM requests WHERE id = ?`
const UPDATE_REQUEST = `UPDATE requests SET (${REQUEST_COLUMNS}) = (${PLACES}) WHERE id = ?`

const EARLIER = 'excluded.started_at < ifnull(started_at, 1e15)'
const SAVE_THREAD = `
  INSERT INTO threads VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET
    started_at = iif(${EARLIER}, excluded.started_at, started_at),
    cwd = iif(${EARLIER}, excluded.cwd, cwd),
    version = iif(${EARLIER}, excluded.version, version),
    entrypoint = iif(${EARLIER}, excluded.entrypoint, entrypoint),
    opened_at = iif(excluded.opened_at < ifnull(opened_at, 1e15), excluded.opened_at, opened_at)`
const FIND_THREAD = 'SELECT id FROM threads WHERE session_id = ? AND agent_id = ? AND source = ?'

const SAVE_EVENT = `
  INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET at = excluded.at, data = excluded.data, parser = excluded.parser
  WHERE (excluded.parser, excluded.at) >= (parser, at)`

/** Adds facts inside a write transaction. Writing the same facts again changes nothing. */
export class FactWriter {
  /** Requests that were not stored before. */
  added = 0
  private readonly db: Database
  private readonly forgotten: Forgotten

  constructor(db: Database) {
    this.db = db
    this.forgotten = loadForgotten(db)
  }

  /** `replacesOlder`: these facts come from reading a log again with a newer parser. */
  write(source: number, facts: ThreadFacts, { parser = PARSER_VERSION, replacesOlder = false } = {}): void {
    const { db, forgotten } = this
    const { sessionId, agentId, start, openedAt } = facts
    const kept = forgotten.sift(facts)
    if (!kept) return
    db.sql(SAVE_THREAD).run(
      source,
      sessionId,
      agentId,
      start?.at ?? null,
      start?.cwd ?? null,
      start?.version ?? null,
      start?.entrypoint ?? null,
      openedAt,
    )
    const thread = db.sql<number>(FIND_THREAD).pluck().get(sessionId, agentId, source)!
    db.sql('INSERT OR IGNORE INTO stale_sessions VALUES (?)').run(sessionId)
    if (replacesOlder)
      db.sql(`DELETE FROM events WHERE thread = ? AND parser < ? AND kind <> 'meta'`).run(thread, parser)

    const sharedWith = new Set<number>()
    for (let from = 0; from < kept.requests.length; from += ROWS_AT_ONCE) {
      const requests = kept.requests.slice(from, from + ROWS_AT_ONCE)
      const values: unknown[] = []
      for (const request of requests) values.push(thread, ...toRow(request))
      const { changes } = db.sql(INSERT_REQUESTS[requests.length]!).run(...values)
      this.added += changes
      // Merging a request with itself changes nothing, so it need not be known which were stored before.
      if (changes < requests.length) for (const request of requests) sharedWith.add(this.mergeStored(thread, request))
    }
    for (const event of kept.events) {
      db.sql(SAVE_EVENT).run(thread, event.kind, event.key, event.at, JSON.stringify(event.data), parser)
      if (event.kind === 'continued-in') this.link(sessionId, [event.key])
    }

    for (const other of sharedWith)
      this.link(sessionId, db.sql<string>('SELECT session_id FROM threads WHERE id = ?').pluck().all(other))
    if (isUniqueAgentId(agentId)) {
      this.link(
        sessionId,
        db.sql<string>(`SELECT session_id FROM threads WHERE agent_id = ? AND agent_id <> ''`).pluck().all(agentId),
      )
    }
  }

  /** Returns the thread that the request is stored under. */
  private mergeStored(thread: number, request: RequestFact): number {
    const stored = this.db.sql<[...RequestRow, number]>(FIND_REQUEST).raw().get(request.id)!
    const merged = fromRow(stored as readonly unknown[] as RequestRow)
    mergeRequest(merged, request)
    const row = toRow(merged)
    if (row.some((value, column) => value !== stored[column])) this.db.sql(UPDATE_REQUEST).run(...row, request.id)
    const holder = stored[14]
    if (holder !== thread) this.db.sql('INSERT OR IGNORE INTO request_copies VALUES (?, ?)').run(thread, request.id)
    return holder
  }

  private link(sessionId: string, others: string[]): void {
    for (const other of others) {
      if (other !== sessionId)
        this.db.sql('INSERT OR IGNORE INTO session_links VALUES (?, ?), (?, ?)').run(sessionId, other, other, sessionId)
    }
  }
}
