import { setImmediate as nextTurn } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { readBatches, unpackBatch, type Batch } from './batches.ts'
import type { Job } from './read-file.ts'
import type { ReaderData } from './reader-thread.ts'

/** More in one commit would hold up the window and other writers. */
export const MOST_BATCHES = 40

const sharedNumber = (): Int32Array => new Int32Array(new SharedArrayBuffer(4))

/** Reads jobs on this thread and on others, and queues their batches. */
export class Readers {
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
