import { crc32 } from 'node:zlib'
import { descending } from '../../../shared/collections.ts'
import { PARSER_VERSION } from '../facts.ts'
import { placeOf } from '../sources/claude-code/layout.ts'
import type { Database } from '../store/database.ts'
import { fileStamps, findCheckpoint } from '../store/sources.ts'
import type { FoundFile } from './find-files.ts'
import type { Job } from './read-file.ts'

/** Newest session first. With its files read together, a session is digested once, while its facts are in memory. */
function inReadingOrder(jobs: Job[]): Job[] {
  jobs.sort(descending((job) => job.modifiedAt))
  return [...Map.groupBy(jobs, (job) => job.place.sessionId).values()].flat()
}

const jobOf = (file: FoundFile, checkpoint: Job['checkpoint']): Job => ({
  ...file,
  checkpoint,
  place: placeOf(file.path),
})

/** Of a few files, those that differ from their checkpoint. */
export const changedAmong = (db: Database, files: FoundFile[]): Job[] =>
  inReadingOrder(
    files
      .map((file) => jobOf(file, findCheckpoint(db, file.path)))
      .filter(({ size, modifiedAt, checkpoint }) => checkpoint?.size !== size || checkpoint.modifiedAt !== modifiedAt),
  )

/** Checksums of a search's paths, sizes and times. An appended line changes two of them. */
export const listingOf = (files: FoundFile[]): string =>
  [
    PARSER_VERSION,
    crc32(files.map(({ path }) => path).join('\0')),
    crc32(Float64Array.from(files, ({ size }) => size)),
    crc32(Float64Array.from(files, ({ modifiedAt }) => modifiedAt)),
  ].join()

/** Compares a search of everything with all checkpoints at once. `unfound` has the paths of those that it lacks. */
export function compareAll(db: Database, files: FoundFile[]): { jobs: Job[]; unfound: string[] } {
  const { paths, sizes, times } = fileStamps(db)
  const unfound = new Map<string, number>()
  paths.forEach((path, index) => unfound.set(path, index))
  const jobs: Job[] = []
  for (const file of files) {
    const index = unfound.get(file.path)
    if (index === undefined) jobs.push(jobOf(file, undefined))
    else {
      if (sizes[index] !== file.size || times[index] !== file.modifiedAt)
        jobs.push(jobOf(file, findCheckpoint(db, file.path)))
      unfound.delete(file.path)
    }
  }
  return { jobs: inReadingOrder(jobs), unfound: [...unfound.keys()] }
}
