import { availableParallelism } from 'node:os'
import { sum } from '../../../shared/collections.ts'
import type { Database } from '../store/database.ts'
import { BatchStore } from './batch-store.ts'
import { BATCH_BYTES, BYTES_PER_FILE } from './batches.ts'
import type { Job, Problem } from './read-file.ts'
import { MOST_BATCHES, Readers } from './readers.ts'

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

/** Reads what is new in `jobs`, in their order, and stores it. Returns the files that were not read. */
export async function importFiles(
  db: Database,
  jobs: Job[],
  options: ImportOptions = {},
): Promise<Map<string, Problem>> {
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
