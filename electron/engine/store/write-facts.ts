import { isUniqueAgentId, mergeRequest, PARSER_VERSION, type RequestFact, type ThreadFacts } from '../facts.ts'
import type { Database } from './database.ts'
import { loadForgotten, type Forgotten } from './forgotten.ts'
import { fromRow, REQUEST_COLUMNS, toRow, type RequestRow } from './request-rows.ts'

const PLACES = REQUEST_COLUMNS.replace(/\w+/g, '?')
/** A call into SQLite costs as much as a row does, so rows go in several at a time. */
const ROWS_AT_ONCE = 24

/** Runs of neighbours that are alike, each small enough for one statement. */
function inGroups<T>(items: T[], areAlike: (a: T, b: T) => boolean = () => true): T[][] {
  const groups: T[][] = []
  for (const item of items) {
    const group = groups.at(-1)
    if (group && group.length < ROWS_AT_ONCE && areAlike(group[0]!, item)) group.push(item)
    else groups.push([item])
  }
  return groups
}

/** One statement for each number of rows. */
const statementsFor = (row: string, statement: (rows: string) => string): string[] =>
  Array.from({ length: ROWS_AT_ONCE + 1 }, (_, count) => statement(Array(count).fill(row).join()))

// Handing over values is most of an insert's cost, so those that a group of requests shares are given once.
const INSERT_REQUESTS = statementsFor(
  '(?, ?, ?, ?, ?, ?, ?, ?)',
  (rows) => `
  INSERT OR IGNORE INTO requests (thread, model, effort, skill, searches, tariff, reported_usd,
    id, at, input, output, cache_write, cache_write_1h, cache_read, seen)
  SELECT ?, ?, ?, ?, ?, ?, ?, * FROM (VALUES ${rows})`,
)

const shareValues = (a: RequestFact, b: RequestFact): boolean =>
  a.model === b.model &&
  a.effort === b.effort &&
  a.skill === b.skill &&
  a.searches === b.searches &&
  a.tariff === b.tariff &&
  a.reportedUsd === b.reportedUsd

function valuesOf(thread: number, group: RequestFact[]): unknown[] {
  const { model, effort, skill, searches, tariff, reportedUsd } = group[0]!
  const values: unknown[] = [thread, model, effort, skill, searches, tariff, reportedUsd]
  for (const r of group) values.push(r.id, r.at, r.input, r.output, r.cacheWrite, r.cacheWrite1h, r.cacheRead, r.seen)
  return values
}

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
const SESSIONS_OF_AGENT = `SELECT session_id FROM threads WHERE agent_id = ? AND agent_id <> ''`

const SAVE_EVENTS = statementsFor(
  '(?, ?, ?, ?, ?, ?)',
  (rows) => `
  INSERT INTO events VALUES ${rows}
  ON CONFLICT DO UPDATE SET at = excluded.at, data = excluded.data, parser = excluded.parser
  WHERE (excluded.parser, excluded.at) >= (parser, at)`,
)

/** Adds facts inside a write transaction. Writing the same facts again changes nothing. */
export class FactWriter {
  /** Requests that were not stored before. */
  added = 0
  /** By thread: all that is stored under it, where that is just what this writer was given. It saves reading back. */
  readonly wholeThreads = new Map<number, RequestFact[]>()
  private readonly newThreads = new Set<number>()
  private readonly stale = new Set<string>()
  private readonly db: Database
  private readonly forgotten: Forgotten

  constructor(db: Database) {
    this.db = db
    this.forgotten = loadForgotten(db)
  }

  /** `replacesOlder`: these facts come from reading a log again with a newer parser. */
  write(source: number, facts: ThreadFacts, { parser = PARSER_VERSION, replacesOlder = false } = {}): void {
    const { db } = this
    const { sessionId } = facts
    const kept = this.forgotten.sift(facts)
    if (!kept) return
    const thread = this.saveThread(source, facts)
    if (!this.stale.has(sessionId)) db.sql('INSERT OR IGNORE INTO stale_sessions VALUES (?)').run(sessionId)
    this.stale.add(sessionId)
    if (replacesOlder)
      db.sql(`DELETE FROM events WHERE thread = ? AND parser < ? AND kind <> 'meta'`).run(thread, parser)

    if (kept.requests.length > 0) this.saveRequests(thread, sessionId, kept.requests)
    for (const events of inGroups(kept.events)) {
      const values: unknown[] = []
      for (const { kind, key, at, data } of events) values.push(thread, kind, key, at, JSON.stringify(data), parser)
      db.sql(SAVE_EVENTS[events.length]!).run(...values)
    }
    for (const event of kept.events) if (event.kind === 'continued-in') this.link(sessionId, [event.key])
  }

  private saveThread(source: number, { sessionId, agentId, start, openedAt }: ThreadFacts): number {
    const { db } = this
    const known = db.sql<number>(FIND_THREAD).pluck().get(sessionId, agentId, source)
    if (known !== undefined && start === null && openedAt === null) return known
    const { lastInsertRowid } = db
      .sql(SAVE_THREAD)
      .run(
        source,
        sessionId,
        agentId,
        start?.at ?? null,
        start?.cwd ?? null,
        start?.version ?? null,
        start?.entrypoint ?? null,
        openedAt,
      )
    if (known !== undefined) return known
    if (isUniqueAgentId(agentId)) this.link(sessionId, db.sql<string>(SESSIONS_OF_AGENT).pluck().all(agentId))
    this.newThreads.add(Number(lastInsertRowid))
    return Number(lastInsertRowid)
  }

  private saveRequests(thread: number, sessionId: string, all: RequestFact[]): void {
    const { db, wholeThreads } = this
    if (this.newThreads.delete(thread)) wholeThreads.set(thread, all)
    else wholeThreads.delete(thread)
    const sharedWith = new Set<number>()
    for (const requests of inGroups(all, shareValues)) {
      const { changes } = db.sql(INSERT_REQUESTS[requests.length]!).run(...valuesOf(thread, requests))
      this.added += changes
      // Merging a request with itself changes nothing, so it need not be known which were stored before.
      if (changes < requests.length) for (const request of requests) sharedWith.add(this.mergeStored(thread, request))
    }
    for (const other of sharedWith) {
      wholeThreads.delete(thread)
      wholeThreads.delete(other)
      this.link(sessionId, db.sql<string>('SELECT session_id FROM threads WHERE id = ?').pluck().all(other))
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
