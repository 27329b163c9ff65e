import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { crc32 } from 'node:zlib'
import { UserError } from '../../../shared/errors.ts'
import { LIMITS } from '../../../shared/limits.ts'
import { PARSER_VERSION, type ThreadFacts } from '../facts.ts'
import { explain, isMissing } from '../failures.ts'
import { noCarry, type Carry } from '../sources/claude-code/carry.ts'
import type { LogPlace } from '../sources/claude-code/layout.ts'
import { readLine } from '../sources/claude-code/lines.ts'
import { readMeta } from '../sources/claude-code/notices.ts'
import { isTooDeep } from '../sources/claude-code/skim.ts'
import { Transcript } from '../sources/claude-code/transcript.ts'
import { decode, parseObject } from '../sources/values.ts'
import { assignmentOf, readRun } from '../sources/worca/run.ts'
import { fromRow, toRow, type RequestRow } from '../store/request-rows.ts'
import type { Checkpoint } from '../store/sources.ts'
import { fileTime, type FoundFile } from './find-files.ts'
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

export type Outcome<Thread = ThreadFacts> = Slice<Thread> | { path: string; problem: string }

/** Small enough to stay in the processor's cache between the read and the scan. */
const CHUNK_BYTES = 256 * 1024
/** A large file is stored in parts of this size, which bounds memory and what a kill loses. */
const SLICE_BYTES = 16 * 1024 * 1024
const FINGERPRINT_BYTES = 1024
const NEWLINE = 10

const chunk = Buffer.allocUnsafe(CHUNK_BYTES + 1)
const sample = Buffer.allocUnsafe(FINGERPRINT_BYTES)

/** Such a file is one line that never ends, which would pass for a log that is still being written. */
function refuseLoneReturns(descriptor: number, path: string): void {
  if (chunk.subarray(0, readSync(descriptor, chunk, 0, CHUNK_BYTES, 0)).includes('}\r{'))
    throw new UserError(`${path} ends its lines with a carriage return alone, so it was not read. Save it with LF.`)
}

/** Windows PowerShell saves text this way. */
function refuseUtf16(descriptor: number, path: string): void {
  if (/^(fffe|feff)$/.test(sample.toString('hex', 0, readSync(descriptor, sample, 0, 2, 0))))
    throw new UserError(`${path} is saved as UTF-16, so it was not read. Save it as UTF-8.`)
}

class LineScanner {
  offset = 0
  badLines = 0
  private readonly descriptor: number
  /** The part of the file that `chunk` holds. */
  private held = { from: 0, to: 0 }

  constructor(descriptor: number) {
    this.descriptor = descriptor
  }

  /** Of the first and last bytes before `offset`: a file that was replaced or rewritten differs in one of them. */
  fingerprint(offset: number): string {
    const length = Math.min(offset, FINGERPRINT_BYTES)
    const head = crc32(this.bytesAt(0, length))
    return crc32(this.bytesAt(offset - length, length), head).toString(36)
  }

  private bytesAt(position: number, length: number): Buffer {
    const { from, to } = this.held
    return position >= from && position + length <= to
      ? chunk.subarray(position - from, position - from + length)
      : sample.subarray(0, readSync(this.descriptor, sample, 0, length, position))
  }

  /** Returns how many bytes were read. A newline follows them. */
  private fillChunk(position: number): number {
    const length = readSync(this.descriptor, chunk, 0, CHUNK_BYTES, position)
    chunk[length] = NEWLINE
    this.held = { from: position, to: position + length }
    return length
  }

  /** Reads whole lines until `stopAt` is passed. Returns false at the end of the file. */
  scan(transcript: Transcript, stopAt: number): boolean {
    while (this.offset < stopAt) {
      const length = this.fillChunk(this.offset)
      let from = 0
      for (let to = chunk.indexOf(NEWLINE); to < length; to = chunk.indexOf(NEWLINE, from)) {
        if (readLine(transcript, chunk, from, to) === 'bad') this.badLines += 1
        from = to + 1
      }
      this.offset += from
      if (length < CHUNK_BYTES) {
        if (from < length) this.readUnended(transcript, chunk, from, length)
        return false
      }
      if (from === 0 && !this.readLong(transcript)) return false
    }
    return true
  }

  /** A last line with no newline is half-written, unless it is a complete object: editors drop the newline. */
  private readUnended(transcript: Transcript, buffer: Buffer, from: number, to: number): void {
    if (isTooDeep(buffer, from, to)) return
    const text = decode(buffer.subarray(from, to)).trimEnd()
    if (!text.endsWith('}') || !parseObject(text)) return
    if (readLine(transcript, buffer, from, to) === 'bad') this.badLines += 1
    this.offset += to - from
  }

  /** Finds the end of a line that outgrew the chunk, and only then takes memory for it. */
  private readLong(transcript: Transcript): boolean {
    let length = CHUNK_BYTES
    let isEnded = false
    for (let read = 1; read > 0 && !isEnded;) {
      read = this.fillChunk(this.offset + length)
      const end = chunk.indexOf(NEWLINE)
      isEnded = end < read
      length += end
    }
    if (length > LIMITS.lineBytes) {
      if (isEnded) this.badLines += 1
    } else {
      const line = longLineBuffer(length + 1)
      line[readSync(this.descriptor, line, 0, length, this.offset)] = NEWLINE
      if (!isEnded) this.readUnended(transcript, line, 0, length)
      else if (readLine(transcript, line, 0, length) === 'bad') this.badLines += 1
    }
    if (isEnded) this.offset += length + 1
    return isEnded
  }
}

let longLine: WeakRef<Buffer> | undefined

/** Reused from one long line to the next, and given back once reading stops. */
function longLineBuffer(size: number): Buffer {
  const kept = longLine?.deref()
  if (kept && kept.length >= size) return kept
  const buffer = Buffer.allocUnsafeSlow(2 ** Math.ceil(Math.log2(size)))
  longLine = new WeakRef(buffer)
  return buffer
}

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

/** Never throws: a file that vanished gives nothing, and any other failure gives a message. */
export function* readFile(job: Job): Generator<Outcome> {
  try {
    if (job.kind === 'transcript') yield* readTranscript(job)
    else yield readWhole(job)
  } catch (error) {
    if (!isMissing(error)) yield { path: job.path, problem: explain(error, job.path) }
  }
}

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
