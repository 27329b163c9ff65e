import { LIMITS } from '../../../../shared/limits.ts'
import type { Loose } from '../values.ts'

/** The keys to read: `true` for a plain value, or the keys to read inside an object or each item of a list. */
export type Wanted = { [key: string]: true | Wanted }

interface Field {
  name: string
  inner: Shape
  /** Most values repeat from line to line, and comparing bytes costs less than making a string. */
  previous: string
  /** Another field with the same slot. */
  next: Field | undefined
}

export interface Shape {
  slots: (Field | undefined)[]
}

const SLOT_COUNT = 128
const slotOf = (length: number, first: number, last: number): number => (length * 17 + first * 5 + last) % SLOT_COUNT

export function compileShape(wanted: Wanted): Shape {
  const slots: Shape['slots'] = Array.from({ length: SLOT_COUNT })
  for (const [name, inner] of Object.entries(wanted)) {
    const slot = slotOf(name.length, name.charCodeAt(0), name.charCodeAt(name.length - 1))
    slots[slot] = { name, inner: compileShape(inner === true ? {} : inner), previous: '', next: slots[slot] }
  }
  return { slots }
}

const NEWLINE = 10
const SPACE = 32
const QUOTE = 34
const COMMA = 44
const ZERO = 48
const NINE = 57
const COLON = 58
const OPEN_LIST = 91
const BACKSLASH = 92
const CLOSE_LIST = 93
const OPEN_OBJECT = 123
const CLOSE_OBJECT = 125
const LONGEST_REMEMBERED = 160

/** Each step returns the offset after what it read, or one of these. */
const UNUSUAL = -1
const ENOUGH = -2
const TOO_DEEP = -3

// The line in hand. Module state keeps the hot functions free of allocation; nothing here is re-entered.
let bytes: Buffer = Buffer.alloc(0)
let view = new DataView(bytes.buffer)
let lastWord = 0
let root: Record<string, unknown> = {}
let isEnough: (line: Loose) => boolean = () => false
let sawEscape = false

const isSpace = (byte: number | undefined): boolean => byte === SPACE || byte === 9 || byte === 13

function skipSpace(at: number): number {
  while (bytes[at]! <= SPACE && isSpace(bytes[at])) at += 1
  return at
}

/** From just inside a string to its closing quote. Tests four bytes at a time for a quote, backslash or control. */
function findClosingQuote(at: number): number {
  const data = view
  const limit = lastWord
  for (;;) {
    while (at < limit) {
      const word = data.getInt32(at, true)
      // Flipping one bit puts the quote just above the controls, so a single comparison finds both.
      const low = word ^ 0x02020202
      const slash = word ^ 0x5c5c5c5c
      const hits = (((low - 0x21212121) & ~low) | ((slash - 0x01010101) & ~slash)) & 0x80808080
      if (hits !== 0) {
        at += (31 - Math.clz32(hits & -hits)) >> 3
        break
      }
      at += 4
    }
    const byte = bytes[at]!
    if (byte === QUOTE) return at
    if (byte < SPACE) return UNUSUAL
    if (byte === BACKSLASH) {
      sawEscape = true
      at += 1
      if (bytes[at] === NEWLINE) return UNUSUAL
    }
    at += 1
  }
}

function skipValue(at: number): number {
  for (let depth = 0; ; at += 1) {
    const byte = bytes[at]!
    if (byte === QUOTE) {
      at = findClosingQuote(at + 1)
      if (at < 0) return at
    } else if (byte === COMMA) {
      if (depth === 0) return at
    } else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
      if (++depth > LIMITS.lineNesting) return TOO_DEEP
    } else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) {
      if (depth-- === 0) return at
    } else if (byte === NEWLINE) return UNUSUAL
  }
}

function spells(text: string, from: number, to: number): boolean {
  if (text.length !== to - from) return false
  for (let index = text.length - 1; index >= 0; index -= 1) {
    if (text.charCodeAt(index) !== bytes[from + index]) return false
  }
  return true
}

function textAt(from: number, to: number, field: Field): string {
  if (sawEscape) return JSON.parse(bytes.toString('utf8', from - 1, to + 1)) as string
  if (spells(field.previous, from, to)) return field.previous
  const text = bytes.toString('utf8', from, to)
  // Only ASCII text has one byte a character, which `spells` relies on.
  if (text.length === to - from && text.length <= LONGEST_REMEMBERED) field.previous = text
  return text
}

function literalAt(from: number, to: number): unknown {
  let number = 0
  let at = from
  for (; at < to && bytes[at]! >= ZERO && bytes[at]! <= NINE; at += 1) number = number * 10 + bytes[at]! - ZERO
  if (at === to && to > from && to - from < 15) return number
  if (spells('null', from, to)) return null
  if (spells('false', from, to)) return false
  return spells('true', from, to) || JSON.parse(bytes.toString('utf8', from, to))
}

/** Attaches objects and lists before filling them, so that `isEnough` sees all that has been read. */
function readValue(at: number, field: Field, owner: Record<string | number, unknown>, key: string | number): number {
  const byte = bytes[at]
  if (byte === QUOTE) {
    sawEscape = false
    const end = findClosingQuote(at + 1)
    if (end < 0) return end
    owner[key] = textAt(at + 1, end, field)
    return key === 'type' && isEnough(root) ? ENOUGH : end + 1
  }
  if (byte === OPEN_OBJECT) return readObject(at, field.inner, (owner[key] = {}))
  if (byte === OPEN_LIST && typeof key === 'string') return readList(at, field, (owner[key] = []))
  const end = skipValue(at)
  if (end >= 0) owner[key] = literalAt(at, end)
  return end
}

function readList(at: number, field: Field, list: unknown[]): number {
  at = skipSpace(at + 1)
  if (bytes[at] === CLOSE_LIST) return at + 1
  for (;;) {
    at = readValue(at, field, list as unknown as Record<number, unknown>, list.length)
    if (at < 0) return at
    at = skipSpace(at)
    if (bytes[at] !== COMMA) return bytes[at] === CLOSE_LIST ? at + 1 : UNUSUAL
    at = skipSpace(at + 1)
  }
}

function readObject(at: number, shape: Shape, object: Record<string, unknown>): number {
  at = skipSpace(at + 1)
  if (bytes[at] === CLOSE_OBJECT) return at + 1
  for (;;) {
    if (bytes[at] !== QUOTE) return UNUSUAL
    sawEscape = false
    const from = at + 1
    const to = findClosingQuote(from)
    if (to < 0 || sawEscape) return UNUSUAL
    let field = shape.slots[slotOf(to - from, bytes[from]!, bytes[to - 1]!)]
    while (field !== undefined && !spells(field.name, from, to)) field = field.next

    at = skipSpace(to + 1)
    if (bytes[at] !== COLON) return UNUSUAL
    at = skipSpace(at + 1)
    at = field === undefined ? skipValue(at) : readValue(at, field, object, field.name)
    if (at < 0) return at
    at = skipSpace(at)
    if (bytes[at] !== COMMA) return bytes[at] === CLOSE_OBJECT ? at + 1 : UNUSUAL
    at = skipSpace(at + 1)
  }
}

function take(buffer: Buffer): void {
  bytes = buffer
  view = new DataView(buffer.buffer, buffer.byteOffset, buffer.length)
  lastWord = buffer.length - 4
}

/** For a line that is left to `JSON.parse`, which sets no limit of its own. It must end in a newline. */
export function isTooDeep(buffer: Buffer, from: number): boolean {
  if (buffer !== bytes) take(buffer)
  return skipValue(from) === TOO_DEEP
}

/**
 * Reads the wanted keys of the JSON object in `buffer[from..to)`, in any order and spacing, and builds nothing else.
 * `buffer[to]` must be a newline. After each `type` key it asks `enough`, and stops early on a yes.
 * Anything out of the ordinary gives `unusual`, and the caller leaves that line to `JSON.parse`.
 */
export function skim(
  buffer: Buffer,
  from: number,
  to: number,
  shape: Shape,
  enough: (line: Loose) => boolean,
): Loose | 'unusual' | 'too-deep' {
  if (buffer !== bytes) take(buffer)
  while (to > from && isSpace(buffer[to - 1])) to -= 1
  from = skipSpace(from)
  if (buffer[from] !== OPEN_OBJECT) return 'unusual'
  root = {}
  isEnough = enough
  try {
    const end = readObject(from, shape, root)
    if (end === TOO_DEEP) return 'too-deep'
    return end === to || (end === ENOUGH && buffer[to - 1] === CLOSE_OBJECT) ? root : 'unusual'
  } catch {
    return 'unusual'
  }
}
