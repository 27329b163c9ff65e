import { availableParallelism } from 'node:os'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { sum } from '../../../shared/collections.ts'
import { digestFamily } from '../analysis/digest/digest.ts'
import type { Database } from '../store/database.ts'
import { rebuildDigest } from '../store/digests.ts'
import { saveCheckpoint } from '../store/sources.ts'
import { FactWriter } from '../store/write-facts.ts'
import { BATCH_BYTES, BYTES_PER_FILE, readBatches, unpackBatch, type Job, type Outcome } from './read-file.ts'

export interface ImportOptions {
  /** The built reader thread. Without it, this thread reads everything. */
  readerScript?: string
  onProgress?: (doneBytes: number, totalBytes: number) => void
  /** Called when more of a long import has become visible. */
  onPartial?: () => void
  signal?: AbortSignal
}

/** Starting a thread costs about as much as reading this. */
const BYTES_PER_THREAD = 48 * 1024 * 1024
/** One thread does all the writing, and more readers than this only queue up for it. */
const MOST_THREADS = 3
/** Each commit rewrites much of the request index, so they are spaced; a kill loses no more than this. */
const COMMIT_EVERY_MS = 200
/** Fewer are not worth a commit of their own. */
const FEWEST_BATCHES = 6

/** Batches from other threads, as they arrive. */
class ReaderThreads {
  readonly arrived: string[] = []
  running = 0
  private failure: Error | undefined
  private wake: (() => void) | undefined
  private readonly workers: Worker[]

  constructor(script: string, count: number, jobs: Job[], cursor: Int32Array) {
    this.running = count
    this.workers = Array.from({ length: count }, () =>
      new Worker(script, {
        workerData: { jobs: JSON.stringify(jobs), cursor },
        resourceLimits: { maxYoungGenerationSizeMb: count > 1 ? 12 : 24 },
      })
        .on('message', (batch: string | null) => {
          if (batch) this.arrived.push(batch)
          else this.running -= 1
          this.wake?.()
        })
        .on('error', (error: Error) => {
          this.failure = error
          this.wake?.()
        }),
    )
  }

  async wait(forMessage: boolean): Promise<void> {
    await (forMessage && !this.failure ? new Promise<void>((resolve) => (this.wake = resolve)) : nextTurn())
    if (this.failure) throw this.failure
  }

  stop(): void {
    for (const worker of this.workers) void worker.terminate()
  }
}

/** The sessions that, going by paths, have files still to come. A wrong guess costs only time. */
class UnreadSessions {
  private readonly sessionOfPath: Map<string, string>
  private readonly filesLeft = new Map<string, number>()

  constructor(jobs: Job[]) {
    this.sessionOfPath = new Map(jobs.map(({ path, place }) => [path, place.sessionId]))
    for (const sessionId of this.sessionOfPath.values()) this.count(sessionId, 1)
  }

  note(outcome: Outcome): void {
    if ('problem' in outcome) this.count(this.sessionOfPath.get(outcome.path)!, -1)
    else if (outcome.checkpoint.size >= 0) this.count(this.sessionOfPath.get(outcome.checkpoint.path)!, -1)
  }

  has(sessionId: string): boolean {
    return (this.filesLeft.get(sessionId) ?? 0) > 0
  }

  private count(sessionId: string, files: number): void {
    this.filesLeft.set(sessionId, (this.filesLeft.get(sessionId) ?? 0) + files)
  }
}

/** Reads what is new in `jobs`, in their order, and stores it. Returns a message for each file that failed. */
export async function importFiles(
  db: Database,
  jobs: Job[],
  options: ImportOptions = {},
): Promise<Map<string, string>> {
  const { readerScript = '', onProgress, onPartial, signal } = options
  const totalBytes = sum(jobs, (job) => Math.max(0, job.size - (job.checkpoint?.offset ?? 0)))
  const worthStarting = Math.floor(Math.max(totalBytes / BYTES_PER_THREAD, jobs.length / 1500))
  const count = readerScript ? Math.min(MOST_THREADS, availableParallelism() - 1, worthStarting, jobs.length - 1) : 0
  const cursor = new Int32Array(new SharedArrayBuffer(4))
  const threads = new ReaderThreads(readerScript, Math.max(0, count), jobs, cursor)
  const own = readBatches(jobs, cursor)
  const problems = new Map<string, string>()
  let doneBytes = 0
  let unstoredWork = totalBytes + jobs.length * BYTES_PER_FILE
  const unread = new UnreadSessions(jobs)
  const undigested = new Set<string>()
  const pending: Outcome[][] = []

  /** Returns whether any session became visible. */
  const store = (): boolean =>
    db.write(() => {
      const writer = new FactWriter(db)
      for (const outcome of [...pending.splice(0), ...threads.arrived.splice(0).map(unpackBatch)].flat()) {
        unread.note(outcome)
        if ('problem' in outcome) {
          problems.set(outcome.path, outcome.problem)
          continue
        }
        for (const thread of outcome.threads) {
          writer.write(outcome.checkpoint.source, thread, outcome)
          undigested.add(thread.sessionId)
        }
        saveCheckpoint(db, outcome.checkpoint)
        doneBytes += outcome.bytes
        unstoredWork -= BYTES_PER_FILE + outcome.bytes
      }
      // Digesting a session that is still being read would be done again and again.
      const finished = [...undigested].filter((sessionId) => !unread.has(sessionId))
      for (const sessionId of finished) {
        rebuildDigest(db, sessionId, digestFamily, writer.wholeThreads)
        undigested.delete(sessionId)
      }
      return finished.length > 0
    })

  /** Whatever is left to store after the last read keeps the other cores idle, so near the end commits come sooner. */
  const isNearEnd = (): boolean => {
    const batches = pending.length + threads.arrived.length
    return threads.running > 0 && batches >= FEWEST_BATCHES && batches * BATCH_BYTES > unstoredWork / 3
  }

  try {
    let hasCheckpointed = false
    let commitAt = performance.now() + COMMIT_EVERY_MS / 2
    for (let isReading = true; (isReading || threads.running > 0) && !signal?.aborted;) {
      const batch = own.next()
      if (batch.done) isReading = false
      else pending.push(batch.value)
      await threads.wait(!isReading && threads.running > 0)
      const isEnding = isNearEnd()
      if ((performance.now() < commitAt && !isEnding) || signal?.aborted) continue

      const showsMore = store()
      // Closing would wait for the disk with nothing else going on.
      if (isEnding && !hasCheckpointed) db.connection.pragma('wal_checkpoint(PASSIVE)')
      hasCheckpointed ||= isEnding
      onProgress?.(Math.min(doneBytes, totalBytes), totalBytes)
      if (showsMore) onPartial?.()
      commitAt = performance.now() + COMMIT_EVERY_MS
    }
    if (pending.length + threads.arrived.length > 0 && !signal?.aborted) store()
  } finally {
    threads.stop()
    own.return(undefined)
  }
  return problems
}
