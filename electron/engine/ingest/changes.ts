import { descending } from '../../../shared/collections.ts'
import { placeOf } from '../sources/claude-code/layout.ts'
import type { Database } from '../store/database.ts'
import { findCheckpoint, type FileStamp } from '../store/sources.ts'
import type { FoundFile } from './find-files.ts'
import type { Job } from './read-file.ts'

/** The files that differ from their checkpoint, newest session first. `stamps` saves a query for each file. */
export function changedFiles(db: Database, files: FoundFile[], stamps?: Map<string, FileStamp>): Job[] {
  const jobs: Job[] = []
  for (const file of files) {
    const stamp = stamps?.get(file.path)
    if (stamp?.[1] === file.size && stamp[2] === file.modifiedAt) continue
    const checkpoint = stamps && !stamp ? undefined : findCheckpoint(db, file.path)
    if (stamps || checkpoint?.size !== file.size || checkpoint.modifiedAt !== file.modifiedAt)
      jobs.push({ ...file, checkpoint, place: placeOf(file.path) })
  }
  jobs.sort(descending((job) => job.modifiedAt))
  // With its files read together, a session is digested once, while its facts are still in memory.
  return [...Map.groupBy(jobs, (job) => job.place.sessionId).values()].flat()
}
