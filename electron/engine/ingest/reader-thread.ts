import { parentPort, workerData } from 'node:worker_threads'
import { packBatch, readBatches } from './batches.ts'
import type { Job } from './read-file.ts'

export interface ReaderData {
  /** As JSON, which is quicker than a clone. */
  jobs: string
  cursor: Int32Array
  /** How many batches have been sent and not yet stored. */
  backlog: Int32Array
}

/** Readers can outrun the one writer, and what waits for it must not fill the memory. */
const LONGEST_BACKLOG = 100

const { jobs, cursor, backlog } = workerData as ReaderData
for (const batch of readBatches(JSON.parse(jobs) as Job[], cursor)) {
  let waiting = Atomics.add(backlog, 0, 1) + 1
  parentPort?.postMessage(packBatch(batch))
  for (; waiting >= LONGEST_BACKLOG; waiting = Atomics.load(backlog, 0)) Atomics.wait(backlog, 0, waiting)
}
parentPort?.postMessage(null)
