import { setImmediate as nextTurn } from 'node:timers/promises'
import { digestFamily } from '../analysis/digest/digest.ts'
import type { Database } from '../store/database.ts'
import { rebuildDigest, staleSessions } from '../store/digests.ts'

/** The longest that one transaction of rebuilding holds up other writers and the window. */
const SLICE_MS = 40

/** Rebuilds the derived rows of every changed session. Returns whether there were any. */
export async function rebuildStale(db: Database, signal?: AbortSignal): Promise<boolean> {
  const waiting = staleSessions(db)
  const any = waiting.length > 0
  while (waiting.length > 0 && !signal?.aborted) {
    const deadline = performance.now() + SLICE_MS
    db.write(() => {
      while (waiting.length > 0 && performance.now() < deadline) rebuildDigest(db, waiting.pop()!, digestFamily)
    })
    if (waiting.length > 0) await nextTurn()
  }
  return any
}
