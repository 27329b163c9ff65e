import type { ThreadFacts } from '../facts.ts'
import { fromRow, toRow, type RequestRow } from '../store/request-rows.ts'
import { readFile, type Job, type Outcome } from './read-file.ts'

/** Enough work to be worth a message, and little enough to keep the engine answering. */
export const BATCH_BYTES = 4 * 1024 * 1024
/** What opening and storing a file costs, as bytes of reading. */
export const BYTES_PER_FILE = 32 * 1024

export interface Batch<Thread = ThreadFacts> {
  outcomes: Outcome<Thread>[]
  /** For each job that ended here, the session that its path names. */
  ended: string[]
}

/** Takes jobs from a list that several threads share, until none is left. */
export function* readBatches(jobs: Job[], cursor: Int32Array): Generator<Batch> {
  let batch: Batch = { outcomes: [], ended: [] }
  let bytes = 0
  for (let job = jobs[Atomics.add(cursor, 0, 1)]; job; job = jobs[Atomics.add(cursor, 0, 1)]) {
    for (const outcome of readFile(job)) {
      if (bytes >= BATCH_BYTES) {
        yield batch
        batch = { outcomes: [], ended: [] }
        bytes = 0
      }
      batch.outcomes.push(outcome)
      bytes += BYTES_PER_FILE + ('bytes' in outcome ? outcome.bytes : 0)
    }
    batch.ended.push(job.place.sessionId)
  }
  if (batch.outcomes.length > 0) yield batch
}

type PackedThread = Omit<ThreadFacts, 'requests'> & { requests: RequestRow[] }

const mapThreads = <From, To>({ outcomes, ended }: Batch<From>, change: (thread: From) => To): Batch<To> => ({
  outcomes: outcomes.map((outcome) =>
    'problem' in outcome ? outcome : { ...outcome, threads: outcome.threads.map(change) },
  ),
  ended,
})

/** For another thread. JSON, with requests as rows, is quicker to write and read than a clone of many small objects. */
export const packBatch = (batch: Batch): string =>
  JSON.stringify(mapThreads(batch, (thread): PackedThread => ({ ...thread, requests: thread.requests.map(toRow) })))

export const unpackBatch = (text: string): Batch =>
  mapThreads(JSON.parse(text) as Batch<PackedThread>, (thread) => ({
    ...thread,
    requests: thread.requests.map(fromRow),
  }))
