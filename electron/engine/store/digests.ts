import type { Database } from './database.ts'
import { familyOf, loadThreads, type RequestsInHand, type StoredThread } from './read-facts.ts'

/** Turns a family's facts into its two derived documents, or null when there is nothing to show. */
export type Digester = (threads: StoredThread[]) => { rollup: unknown; work: unknown } | null

export const staleSessions = (db: Database): string[] =>
  db.sql<string>('SELECT session_id FROM stale_sessions').pluck().all()

/** Marks everything for rebuilding when the way of deriving has changed. */
export function adoptDigestVersion(db: Database, version: string): void {
  if (db.state('digestVersion') === version) return
  db.write(() => {
    db.connection.exec(
      'DELETE FROM digests; DELETE FROM digest_work; INSERT OR IGNORE INTO stale_sessions SELECT session_id FROM threads',
    )
    db.setState('digestVersion', version)
  })
}

/** Call inside a write transaction. Does nothing for a session that is no longer stale. */
export function rebuildDigest(db: Database, sessionId: string, digest: Digester, inHand?: RequestsInHand): void {
  const takeStale = db.sql('DELETE FROM stale_sessions WHERE session_id = ?')
  if (takeStale.run(sessionId).changes === 0) return
  const family = familyOf(db, sessionId)
  for (const member of family) {
    if (member !== sessionId) takeStale.run(member)
    const old = db.sql<number>('SELECT revision FROM digests WHERE family = ?').pluck().get(member)
    if (old === undefined) continue
    db.sql('DELETE FROM digests WHERE revision = ?').run(old)
    db.sql('DELETE FROM digest_work WHERE revision = ?').run(old)
  }
  const derived = digest(loadThreads(db, family, inHand))
  if (!derived) return
  const { lastInsertRowid } = db
    .sql('INSERT INTO digests VALUES (NULL, ?, ?)')
    .run(family[0], JSON.stringify(derived.rollup))
  if (derived.work) db.sql('INSERT INTO digest_work VALUES (?, ?)').run(lastInsertRowid, JSON.stringify(derived.work))
}

/** A rebuilt digest gets a new, higher revision. */
export const digestRevisions = (db: Database): number[] =>
  JSON.parse(db.sql<string>('SELECT json_group_array(revision) FROM digests').pluck().get()!) as number[]

export const rollupsAfter = (db: Database, revision: number): Iterable<[revision: number, rollup: string]> =>
  db.sql<[number, string]>('SELECT revision, rollup FROM digests WHERE revision > ?').raw().iterate(revision)

export const workOf = (db: Database, revision: number): string | undefined =>
  db.sql<string>('SELECT work FROM digest_work WHERE revision = ?').pluck().get(revision)
