import { isUniqueAgentId, mergeRequest, PARSER_VERSION, type RequestFact, type ThreadFacts } from '../facts.ts'
import type { Database } from './database.ts'
import { loadForgotten, type Forgotten } from './forgotten.ts'
import { fromRow, REQUEST_COLUMNS, toRow, type RequestRow } from './request-rows.ts'

const PLACES = REQUEST_COLUMNS.replace(/\w+/g, '?')
const INSERT_REQUEST = `INSERT OR IGNORE INTO requests VALUES (?, ${PLACES})`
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
    opened_at = iif(excluded.opened_at < ifnull(opened_at, 1e15), excluded.opened_at, opened_at)
  RETURNING id`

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
    const thread = db
      .sql<number>(SAVE_THREAD)
      .pluck()
      .get(
        source,
        sessionId,
        agentId,
        start?.at ?? null,
        start?.cwd ?? null,
        start?.version ?? null,
        start?.entrypoint ?? null,
        openedAt,
      )!
    db.sql('INSERT OR IGNORE INTO stale_sessions VALUES (?)').run(sessionId)
    if (replacesOlder)
      db.sql(`DELETE FROM events WHERE thread = ? AND parser < ? AND kind <> 'meta'`).run(thread, parser)

    const sharedWith = new Set<number>()
    const insert = db.sql(INSERT_REQUEST)
    for (const request of kept.requests) {
      if (insert.run(thread, ...toRow(request)).changes > 0) this.added += 1
      else sharedWith.add(this.mergeStored(thread, request))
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
