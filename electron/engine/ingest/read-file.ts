import { closeSync, fstatSync, openSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { LIMITS } from '../../../shared/limits.ts'
import { PARSER_VERSION, type ThreadFacts } from '../facts.ts'
import { explain, isMissing } from '../failures.ts'
import { noCarry, type Carry } from '../sources/claude-code/carry.ts'
import type { LogPlace } from '../sources/claude-code/layout.ts'
import { readMeta } from '../sources/claude-code/notices.ts'
import { Transcript } from '../sources/claude-code/transcript.ts'
import { parseObject } from '../sources/values.ts'
import { assignmentOf, readRun } from '../sources/worca/run.ts'
import type { Checkpoint } from '../store/sources.ts'
import { fileTime, type FoundFile } from './find-files.ts'
import { LineScanner, refuseLoneReturns, refuseUtf16 } from './line-scanner.ts'
import { readHint, readText } from './small-files.ts'

export interface Job extends FoundFile {
  place: LogPlace
  checkpoint?: Checkpoint
}

/** Facts and the checkpoint after them, which are stored together or not at all. */
export interface Slice<Thread = ThreadFacts> {
  checkpoint: Checkpoint
  threads: Thread[]
  bytes: number
  replacesOlder: boolean
}

/** Why a file was not read. Null when it has vanished, which is nothing to tell the user. */
export type Problem = string | null

export type Outcome<Thread = ThreadFacts> = Slice<Thread> | { path: string; problem: Problem }

/** A large file is stored in parts of this size, which bounds memory and what a kill loses. */
const SLICE_BYTES = 16 * 1024 * 1024

const checkpointOf = ({ path, source, size, modifiedAt }: Job, badLines: number): Checkpoint => ({
  path,
  source,
  size,
  modifiedAt,
  offset: size,
  fingerprint: '',
  carry: null,
  badLines,
  parser: PARSER_VERSION,
})

function* readTranscript(job: Job): Generator<Slice> {
  const descriptor = openSync(job.path, 'r')
  try {
    const stats = fstatSync(descriptor)
    const known = job.checkpoint
    const scanner = new LineScanner(descriptor)
    const isIntact =
      known !== undefined && known.offset <= stats.size && known.fingerprint === scanner.fingerprint(known.offset)
    const resumes = isIntact && known.parser === PARSER_VERSION
    const carry = resumes && known.carry ? (JSON.parse(known.carry) as Carry) : noCarry()
    if (resumes) [scanner.offset, scanner.badLines] = [known.offset, known.badLines]
    for (let more = true; more;) {
      const from = scanner.offset
      const transcript = new Transcript(job.place, carry)
      more = scanner.scan(transcript, from + SLICE_BYTES)
      const { offset, badLines } = scanner
      if (from === 0 && badLines > 0) refuseUtf16(descriptor, job.path)
      if (offset === 0) refuseLoneReturns(descriptor, job.path)
      const checkpoint: Checkpoint = {
        ...checkpointOf(job, badLines),
        size: more ? -1 : stats.size,
        modifiedAt: fileTime(stats),
        offset,
        fingerprint: scanner.fingerprint(offset),
        carry: JSON.stringify(carry),
      }
      yield {
        checkpoint,
        threads: transcript.threads,
        bytes: offset - from,
        // A log that was cut short or replaced cannot give back all that the older parser read from it.
        replacesOlder: isIntact && known.parser < PARSER_VERSION,
      }
    }
  } finally {
    closeSync(descriptor)
  }
}

function readWhole(job: Job): Slice {
  const isRun = job.kind === 'worca-run'
  const text = readText(job.path, isRun ? LIMITS.worcaStatusBytes : undefined) ?? ''
  const json = parseObject(text)
  const assignments = (): NonNullable<ReturnType<typeof assignmentOf>>[] => {
    const events = readHint(join(dirname(job.path), 'events.jsonl'), LIMITS.lineBytes)
    return events.split('\n').flatMap((line) => assignmentOf(line) ?? [])
  }
  const threads = !json ? [] : isRun ? readRun(json, job.project ?? '', assignments()) : [readMeta(json, job.place)]
  return { checkpoint: checkpointOf(job, json || !text.trim() ? 0 : 1), threads, bytes: job.size, replacesOlder: false }
}

/** Never throws: a failure comes as a problem. */
export function* readFile(job: Job): Generator<Outcome> {
  try {
    if (job.kind === 'transcript') yield* readTranscript(job)
    else yield readWhole(job)
  } catch (error) {
    yield { path: job.path, problem: isMissing(error) ? null : explain(error, job.path) }
  }
}
