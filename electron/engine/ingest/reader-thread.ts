import { parentPort, workerData } from 'node:worker_threads'
import { packBatch, readBatches, type Job } from './read-file.ts'

const { jobs, cursor } = workerData as { jobs: string; cursor: Int32Array }
for (const batch of readBatches(JSON.parse(jobs) as Job[], cursor)) parentPort?.postMessage(packBatch(batch))
parentPort?.postMessage(null)
