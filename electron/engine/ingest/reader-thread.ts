import { parentPort, workerData } from 'node:worker_threads'
import { readBatches, type Job } from './read-file.ts'

const { jobs, cursor } = workerData as { jobs: Job[]; cursor: Int32Array }
for (const batch of readBatches(jobs, cursor)) parentPort?.postMessage(JSON.stringify(batch))
parentPort?.postMessage(null)
