import { availableParallelism } from 'node:os'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { sum } from '../../../shared/collections.ts'
import { digestFamily } from '../analysis/digest/digest.ts'
import type { Database } from '../store/database.ts'
import { rebuildDigest } from '../store/digests.ts'
import { saveCheckpoint } from '../store/sources.ts'
import { FactWriter } from '../store/write-facts.ts'
import { BATCH_BYTES, BYTES_PER_FILE, readBatches, unpackBatch, type Batch, type Job } from './read-file.ts'
import type { ReaderData } from './reader-thread.ts'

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
/** More in one commit would hold up the window and other writers. */
const MOST_BATCHES = 40

const sharedNumber = (): Int32Array => new Int32Array(new SharedArrayBuffer(4))

/** Reads jobs on this thread and on others, and queues their batches. */
class Readers {
  runningThreads: number
  private isReadingHere = true
  /** Those from other threads stay text until they are stored, which spares the garbage collector. */
  private readonly queue: (Batch | string)[] = []
  private readonly backlog = sharedNumber()
  private readonly here: Generator<Batch>
  private readonly workers: Worker[]
  private failure: Error | undefined
  private wake: (() => void) | undefined

  constructor(jobs: Job[], script: string, threads: number) {
    const cursor = sharedNumber()
    const workerData: ReaderData = { jobs: threads > 0 ? JSON.stringify(jobs) : '', cursor, backlog: this.backlog }
    this.here = readBatches(jobs, cursor)
    this.runningThreads = threads
    this.workers = Array.from({ length: threads }, () =>
      new Worker(script, { workerData, resourceLimits: { maxYoungGenerationSizeMb: threads > 1 ? 12 : 24 } })
        .on('message', (batch: string | null) => {
          if (batch) this.queue.push(batch)
          else this.runningThreads -= 1
          this.wake?.()
        })
        .on('error', (error: Error) => {
          this.failure = error
          this.wake?.()
        }),
    )
  }

  get queued(): number {
    return this.queue.length
  }

  get isReading(): boolean {
    return this.isReadingHere || this.runningThreads > 0
  }

  /** Reads one batch, or waits for one, unless there are enough to store. Other work always gets a turn. */
  async advance(): Promise<void> {
    const hasRoom = this.queued < MOST_BATCHES
    if (hasRoom && this.isReadingHere) {
      const next = this.here.next()
      if (next.done) this.isReadingHere = false
      else this.queue.push(next.value)
    }
    const mustWait = hasRoom && !this.isReadingHere && this.runningThreads > 0 && !this.failure
    await (mustWait ? new Promise<void>((resolve) => (this.wake = resolve)) : nextTurn())
    if (this.failure) throw this.failure
  }

  *take(): Generator<Batch> {
    for (const batch of this.queue.splice(0, MOST_BATCHES)) {
      if (typeof batch !== 'string') yield batch
      else {
        Atomics.sub(this.backlog, 0, 1)
        Atomics.notify(this.backlog, 0)
        yield unpackBatch(batch)
      }
    }
  }

  stop(): void {
    for (const worker of this.workers) void worker.terminate()
    this.here.return(undefined)
  }
}

/** Stores batches, and digests each session once the last of its files is in. */
class BatchStore {
  readonly problems = new Map<string, string>()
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
  const readers = new Readers(jobs, readerScript, Math.max(0, count))
  const store = new BatchStore(db, jobs)

  /** Whatever is left to store after the last read keeps the other cores idle, so near the end commits come sooner. */
  const isNearEnd = (): boolean => {
    const unstored = totalBytes - store.doneBytes + store.filesLeft * BYTES_PER_FILE
    return readers.runningThreads > 0 && readers.queued >= FEWEST_BATCHES && readers.queued * BATCH_BYTES > unstored / 3
  }

  try {
    let hasCheckpointed = false
    let commitAt = performance.now() + COMMIT_EVERY_MS / 2
    while (readers.isReading || readers.queued > 0) {
      await readers.advance()
      if (signal?.aborted) break
      const isEnding = isNearEnd()
      const isDue = isEnding || !readers.isReading || readers.queued >= MOST_BATCHES || performance.now() >= commitAt
      if (!isDue || readers.queued === 0) continue

      const showsMore = store.commit(readers.take())
      if (!readers.isReading && readers.queued === 0) break
      // Closing would wait for the disk with nothing else going on.
      if (isEnding && !hasCheckpointed) db.connection.pragma('wal_checkpoint(PASSIVE)')
      hasCheckpointed ||= isEnding
      onProgress?.(Math.min(store.doneBytes, totalBytes), totalBytes)
      if (showsMore) onPartial?.()
      commitAt = performance.now() + COMMIT_EVERY_MS
    }
  } finally {
    readers.stop()
  }
  return store.problems
}
