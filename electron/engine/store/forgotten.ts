import { inSpan, type Span } from '../../../shared/time.ts'
import type { ThreadEvent, ThreadFacts } from '../facts.ts'
import type { Database } from './database.ts'

export interface Forgetting {
  sessions: string[]
  requests: string[]
  period?: Span
}

export interface Forgotten {
  sessions: ReadonlySet<string>
  hasTime(at: number): boolean
  /** What may be stored of a thread; null when not even its folder and start may be. */
  sift(thread: ThreadFacts): ThreadFacts | null
}

const keysOf = (db: Database, kind: string): string[] =>
  db.sql<string>('SELECT key FROM forgotten WHERE kind = ?').pluck().all(kind)

export function periodsOf(db: Database): Span[] {
  return keysOf(db, 'period').map((key) => {
    const [from = 0, until = 0] = key.split(' ').map(Number)
    return { from, until }
  })
}

export const hasForgotten = (db: Database): boolean => db.sql('SELECT 1 FROM forgotten').get() !== undefined

/** What must stay out of the database although its log remains. */
export function loadForgotten(db: Database): Forgotten {
  const periods = periodsOf(db)
  const sessions = new Set(keysOf(db, 'session'))
  const hasTime = (at: number): boolean => periods.some((period) => inSpan(at, period))
  if (!hasForgotten(db)) return { sessions, hasTime, sift: (thread) => thread }
  const find = db.sql('SELECT 1 FROM forgotten WHERE kind = ? AND key = ?')
  const has = (kind: string, key: string): boolean => find.get(kind, key) !== undefined

  const hasEvent = (sessionId: string, { kind, key, at, data }: ThreadEvent): boolean => {
    if (at > 0 && hasTime(at)) return true
    if (kind === 'cost-state')
      return has('total', sessionId) || periods.some(({ from, until }) => data.startedAt < until && at >= from)
    return ('request' in data && has('request', data.request)) || has('call', key)
  }
  const sift = (thread: ThreadFacts): ThreadFacts | null => {
    const { sessionId, agentId, start } = thread
    if (sessions.has(sessionId)) return null
    const isGoneHelper = has('helper', `${sessionId} ${agentId}`)
    const requests = thread.requests.filter(({ id, at }) => !hasTime(at) && !has('request', id))
    const events = isGoneHelper ? [] : thread.events.filter((event) => !hasEvent(sessionId, event))
    const isGone = requests.length + events.length === 0 && (isGoneHelper || (start !== null && hasTime(start.at)))
    return isGone ? null : { ...thread, requests, events }
  }
  return { sessions, hasTime, sift }
}

export function addForgotten(db: Database, { sessions, requests, period }: Forgetting): void {
  const add = db.sql('INSERT OR IGNORE INTO forgotten VALUES (?, ?)')
  for (const id of sessions) add.run('session', id)
  for (const id of requests) add.run('request', id)
  if (period) add.run('period', `${Math.max(0, period.from)} ${period.until}`)
}

/** A backup's forgotten period would take other work of the same days with it. Its requests stay marked either way. */
export function dropForeignPeriods(backup: Database, into: Database): void {
  const marked = new Set(keysOf(backup, 'request'))
  for (const { from, until } of periodsOf(backup)) {
    const held = into.sql<string>('SELECT id FROM requests WHERE at >= ? AND at < ?').pluck().all(from, until)
    const isSameHistory = held.length > 0 ? held.every((id) => marked.has(id)) : backup.machine === into.machine
    if (!isSameHistory) backup.sql(`DELETE FROM forgotten WHERE kind = 'period' AND key = ?`).run(`${from} ${until}`)
  }
}
