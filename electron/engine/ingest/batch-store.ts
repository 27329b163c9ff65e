import { digestFamily } from '../analysis/digest/digest.ts'
import type { Database } from '../store/database.ts'
import { rebuildDigest } from '../store/digests.ts'
import { saveCheckpoint } from '../store/sources.ts'
import { FactWriter } from '../store/write-facts.ts'
import type { Batch } from './batches.ts'
import type { Job, Problem } from './read-file.ts'

/** Stores batches, and digests each session once the last of its files is in. */
export class BatchStore {
  readonly problems = new Map<string, Problem>()
  doneBytes = 0
  filesLeft: number
  /** Going by paths. A wrong guess costs only time. */
  private readonly filesLeftOfSession = new Map<string, number>()
  private readonly undigested = new Set<string>()
  private readonly db: Database

  constructor(db: Database, jobs: Job[]) {
    this.db = db
    this.filesLeft = jobs.length
    for (const { place } of jobs) this.countFiles(place.sessionId, 1)
  }

  /** Returns whether any session became visible. */
  commit(batches: Iterable<Batch>): boolean {
    const { db, undigested } = this
    return db.write(() => {
      const writer = new FactWriter(db)
      for (const batch of batches) this.add(batch, writer)
      const finished = [...undigested].filter((sessionId) => !this.filesLeftOfSession.has(sessionId))
      for (const sessionId of finished) {
        rebuildDigest(db, sessionId, digestFamily, writer.wholeThreads)
        undigested.delete(sessionId)
      }
      return finished.length > 0
    })
  }

  private add({ outcomes, ended }: Batch, writer: FactWriter): void {
    for (const outcome of outcomes) {
      if ('problem' in outcome) {
        this.problems.set(outcome.path, outcome.problem)
        continue
      }
      for (const thread of outcome.threads) {
        writer.write(outcome.checkpoint.source, thread, outcome)
        this.undigested.add(thread.sessionId)
      }
      saveCheckpoint(this.db, outcome.checkpoint)
      this.doneBytes += outcome.bytes
    }
    for (const sessionId of ended) this.countFiles(sessionId, -1)
    this.filesLeft -= ended.length
  }

  private countFiles(sessionId: string, change: number): void {
    const left = (this.filesLeftOfSession.get(sessionId) ?? 0) + change
    if (left > 0) this.filesLeftOfSession.set(sessionId, left)
    else this.filesLeftOfSession.delete(sessionId)
  }
}
