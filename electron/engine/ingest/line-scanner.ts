import { readSync } from 'node:fs'
import { crc32 } from 'node:zlib'
import { UserError } from '../../../shared/errors.ts'
import { LIMITS } from '../../../shared/limits.ts'
import { readLine } from '../sources/claude-code/lines.ts'
import { isTooDeep } from '../sources/skim/skim.ts'
import { Transcript } from '../sources/claude-code/transcript.ts'
import { decode, parseObject } from '../sources/values.ts'

/** Small enough to stay in the processor's cache between the read and the scan. */
const CHUNK_BYTES = 256 * 1024
const FINGERPRINT_BYTES = 1024
const NEWLINE = 10

const chunk = Buffer.allocUnsafe(CHUNK_BYTES + 1)
const sample = Buffer.allocUnsafe(FINGERPRINT_BYTES)

/** Such a file is one line that never ends, which would pass for a log that is still being written. */
export function refuseLoneReturns(descriptor: number, path: string): void {
  if (chunk.subarray(0, readSync(descriptor, chunk, 0, CHUNK_BYTES, 0)).includes('}\r{'))
    throw new UserError(`${path} ends its lines with a carriage return alone, so it was not read. Save it with LF.`)
}

/** Windows PowerShell saves text this way. */
export function refuseUtf16(descriptor: number, path: string): void {
  if (/^(fffe|feff)$/.test(sample.toString('hex', 0, readSync(descriptor, sample, 0, 2, 0))))
    throw new UserError(`${path} is saved as UTF-16, so it was not read. Save it as UTF-8.`)
}

export class LineScanner {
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
