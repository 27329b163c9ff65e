import type { EventKind, RequestFact, ThreadEvent, ThreadFacts } from '../facts.ts'
import type { Database } from './database.ts'
import { fromRow, REQUEST_COLUMNS, type RequestRow } from './request-rows.ts'

export interface StoredThread extends ThreadFacts {
  source: number
  /** Those of its requests that are stored under another thread. */
  copies: RequestFact[]
  /** The oldest parser among its events. */
  parser: number
}

type EventRow = [kind: EventKind, key: string, at: number, data: unknown, parser: number]
type ThreadRow = [
  id: number,
  source: number,
  agentId: string,
  startedAt: number | null,
  cwd: string | null,
  version: string | null,
  entrypoint: string | null,
  openedAt: number | null,
  copiedIds: string[],
  events: EventRow[],
]

// One JSON text crosses into JavaScript several times faster than a value at a time.
const REQUESTS_OF_THREAD = `SELECT json_group_array(json_array(${REQUEST_COLUMNS})) FROM requests WHERE thread = ?`
const THREADS_OF_SESSION = `
  SELECT json_group_array(json_array(id, source, agent_id, started_at, cwd, version, entrypoint, opened_at,
    json((SELECT json_group_array(request_id) FROM request_copies WHERE thread = threads.id)),
    json((SELECT json_group_array(json_array(kind, key, at, json(data), parser)) FROM events WHERE thread = threads.id))
  )) FROM threads WHERE session_id = ?`

const requestsOf = (db: Database, thread: number): RequestFact[] =>
  (JSON.parse(db.sql<string>(REQUESTS_OF_THREAD).pluck().get(thread)!) as RequestRow[]).map(fromRow)

function threadOf(
  sessionId: string,
  row: ThreadRow,
  requests: RequestFact[],
): { thread: StoredThread; copiedIds: string[] } {
  const [, source, agentId, at, cwd, version, entrypoint, openedAt, copiedIds, events] = row
  const thread: StoredThread = {
    source,
    sessionId,
    agentId,
    start: at === null ? null : { at, cwd, version, entrypoint },
    openedAt,
    requests,
    copies: [],
    events: events.map(([kind, key, eventAt, data]) => ({ kind, key, at: eventAt, data }) as ThreadEvent),
    parser: events.reduce((oldest, event) => Math.min(oldest, event[4]), Infinity),
  }
  return { thread, copiedIds }
}

/** A session with all its continuations, sorted. */
export function familyOf(db: Database, sessionId: string): string[] {
  const members = new Set([sessionId])
  for (const member of members) {
    for (const other of db.sql<string>('SELECT other_id FROM session_links WHERE session_id = ?').pluck().all(member))
      members.add(other)
  }
  return [...members].sort()
}

/** The stored requests of some threads, by the thread's id. */
export type RequestsInHand = ReadonlyMap<number, RequestFact[]>

/** Threads that showed the same request share one object for it. */
export function loadThreads(db: Database, family: string[], inHand?: RequestsInHand): StoredThread[] {
  const loaded = family.flatMap((sessionId) =>
    (JSON.parse(db.sql<string>(THREADS_OF_SESSION).pluck().get(sessionId)!) as ThreadRow[]).map((row) =>
      threadOf(sessionId, row, inHand?.get(row[0]) ?? requestsOf(db, row[0])),
    ),
  )
  if (loaded.some(({ copiedIds }) => copiedIds.length > 0)) {
    const byId = new Map<string, RequestFact>()
    for (const { thread } of loaded) for (const request of thread.requests) byId.set(request.id, request)
    for (const { thread, copiedIds } of loaded) {
      thread.copies = copiedIds.flatMap((id) => byId.get(id) ?? [])
      thread.requests = thread.requests.concat(thread.copies)
    }
  }
  return loaded.map(({ thread }) => thread)
}

export const allSessions = (db: Database): string[] =>
  db.sql<string>('SELECT DISTINCT session_id FROM threads').pluck().all()
