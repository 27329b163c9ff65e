import { LIMITS } from '../../../../shared/limits.ts'
import type { Loose } from '../values.ts'

/** A key that has been met in some object. Lines repeat their keys in order, so each remembers what came after it. */
interface Key {
  /** Empty for a key that is skipped. */
  name: string
  inner: Shape
  /** `"key":` as bytes, four to a number; the last four overlap those before. */
  words: Int32Array
  length: number
  /** The keys that have followed it, the latest first. */
  followers: Key[]
  /** Most values repeat from line to line, and comparing bytes costs less than making a string. */
  previous: string
}

export interface Shape {
  blank: () => Record<string, unknown>
  inner: Record<string, Shape>
  keys: Map<string, Key>
  /** Stands before the object's first key. */
  start: Key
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
const MOST_KEYS = 300
const MOST_FOLLOWERS = 12
/** Up to here a loop finds a string's end sooner than a native search can be started. */
const SHORT_STRING = 64

/** Each step returns the offset after what it read, or one of these. */
const UNUSUAL = -1
const ENOUGH = -2
const TOO_DEEP = -3

function keyOf(name: string, inner: Shape, spelling: Buffer): Key {
  const { length } = spelling
  const words = Int32Array.from({ length: Math.ceil(length / 4) }, (_, index) =>
    spelling.readInt32LE(Math.min(index * 4, length - 4)),
  )
  return { name, inner, words, length, followers: [], previous: '' }
}

/**
 * The keys to read from an object, and the shapes of those that hold objects or lists of them. `blank` returns the
 * keys as a literal, so that every object of a shape has one layout, which V8 reads fastest.
 */
export function shapeOf(blank: Shape['blank'], inner: Shape['inner'] = {}): Shape {
  const shape = { blank, inner, keys: new Map() } as Shape
  shape.start = keyOf('', shape, Buffer.alloc(0))
  return shape
}

const NO_KEYS = shapeOf(() => ({}))

// The line in hand. Module state keeps the hot functions free of allocation; nothing here is re-entered.
let bytes: Buffer = Buffer.alloc(0)
let view = new DataView(bytes.buffer)
let lineEnd = 0
let root: Record<string, unknown> = {}
let isEnough: (line: Loose) => boolean = () => false

function take(buffer: Buffer, to: number): void {
  lineEnd = to
  if (buffer === bytes) return
  bytes = buffer
  view = new DataView(buffer.buffer, buffer.byteOffset, buffer.length)
}

const isSpace = (byte: number | undefined): boolean => byte === SPACE || byte === 9 || byte === 13

function skipSpace(at: number): number {
  while (isSpace(bytes[at])) at += 1
  return at
}

/** From just inside a string to its closing quote. */
function findClosingQuote(from: number): number {
  const data = view
  const end = lineEnd
  for (let at = from; ; at += 1) {
    let hits = 0
    for (const limit = Math.min(at + SHORT_STRING, end - 3); at < limit; at += 4) {
      // Four bytes at a time: a byte that is a quote becomes zero, and the subtraction marks it.
      const word = data.getInt32(at, true) ^ 0x22222222
      hits = ((word - 0x01010101) | 0) & ~word & -0x7f7f7f80
      if (hits !== 0) break
    }
    at = hits === 0 ? bytes.indexOf(QUOTE, at) : at + ((31 - Math.clz32(hits & -hits)) >> 3)
    if (at < 0 || at >= end) return UNUSUAL
    let before = at - 1
    while (data.getUint8(before) === BACKSLASH) before -= 1
    if ((at - before) & 1) return at
  }
}

function skipValue(at: number): number {
  const line = bytes
  for (let depth = 0; ; at += 1) {
    const byte = line[at]!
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
  const line = bytes
  for (let index = text.length - 1; index >= 0; index -= 1) {
    if (text.charCodeAt(index) !== line[from + index]) return false
  }
  return true
}

function textAt(from: number, to: number, key: Key): string {
  if (spells(key.previous, from, to)) return key.previous
  const text = bytes.toString(undefined, from, to)
  if (text.includes('\\')) return JSON.parse(`"${text}"`) as string
  // Only ASCII text has one byte a character, which `spells` relies on.
  if (text.length === to - from && text.length <= LONGEST_REMEMBERED) key.previous = text
  return text
}

function literalAt(from: number, to: number): unknown {
  const line = bytes
  let number = 0
  let at = from
  for (; at < to && line[at]! >= ZERO && line[at]! <= NINE; at += 1) number = number * 10 + line[at]! - ZERO
  if (at === to && to > from && to - from < 15) return number
  if (spells('null', from, to)) return null
  if (spells('false', from, to)) return false
  return spells('true', from, to) || JSON.parse(line.toString('utf8', from, to))
}

/** Attaches objects and lists before filling them, so that `isEnough` sees all that has been read. */
function readValue(at: number, key: Key, owner: Record<string, unknown>): number {
  const byte = bytes[at]
  if (byte === QUOTE) {
    const end = findClosingQuote(at + 1)
    if (end < 0) return end
    owner[key.name] = textAt(at + 1, end, key)
    return key.name === 'type' && isEnough(root) ? ENOUGH : end + 1
  }
  if (byte === OPEN_OBJECT) return readObject(at, key.inner, (owner[key.name] = key.inner.blank()))
  if (byte === OPEN_LIST) return readList(at, key.inner, (owner[key.name] = []))
  const end = skipValue(at)
  if (end >= 0) owner[key.name] = literalAt(at, end)
  return end
}

/** Every list that is wanted holds objects. */
function readList(at: number, shape: Shape, list: unknown[]): number {
  at = skipSpace(at + 1)
  if (bytes[at] === CLOSE_LIST) return at + 1
  for (;;) {
    if (bytes[at] !== OPEN_OBJECT) return UNUSUAL
    const item = shape.blank()
    list.push(item)
    at = readObject(at, shape, item)
    if (at < 0) return at
    at = skipSpace(at)
    if (bytes[at] !== COMMA) return bytes[at] === CLOSE_LIST ? at + 1 : UNUSUAL
    at = skipSpace(at + 1)
  }
}

function standsAt({ words, length }: Key, at: number): boolean {
  if (at + length > lineEnd) return false
  const data = view
  const last = words.length - 1
  for (let index = 0; index < last; index += 1) if (data.getInt32(at + index * 4, true) !== words[index]) return false
  return data.getInt32(at + length - 4, true) === words[last]
}

/** Spells out a key that was not expected. One with escapes or spacing of its own is simply another key. */
function meetKey(at: number, shape: Shape): Key | undefined {
  const closing = bytes[at] === QUOTE ? findClosingQuote(at + 1) : UNUSUAL
  const colon = closing < 0 ? closing : skipSpace(closing + 1)
  if (bytes[colon] !== COLON || colon - at < 3 || colon - at > LONGEST_REMEMBERED) return undefined
  const spelling = bytes.toString('latin1', at, colon + 1)
  const known = shape.keys.get(spelling)
  if (known) return known
  const name = JSON.parse(bytes.toString('utf8', at, closing + 1)) as string
  const wanted = Object.keys(shape.blank()).find((known) => known === name) ?? ''
  const key = keyOf(wanted, shape.inner[wanted] ?? NO_KEYS, bytes.subarray(at, colon + 1))
  if (shape.keys.size < MOST_KEYS) shape.keys.set(spelling, key)
  return key
}

function findFollower({ followers }: Key, at: number, shape: Shape): Key | undefined {
  let index = 1
  while (index < followers.length && !standsAt(followers[index]!, at)) index += 1
  const key = index < followers.length ? followers[index] : meetKey(at, shape)
  if (key === undefined) return undefined
  for (index = Math.min(index, followers.length, MOST_FOLLOWERS); index > 0; index -= 1)
    followers[index] = followers[index - 1]!
  return (followers[0] = key)
}

function readObject(at: number, shape: Shape, object: Record<string, unknown>): number {
  const line = bytes
  at = skipSpace(at + 1)
  if (line[at] === CLOSE_OBJECT) return at + 1
  for (let before = shape.start; ;) {
    const expected = before.followers[0]
    const key = expected !== undefined && standsAt(expected, at) ? expected : findFollower(before, at, shape)
    if (key === undefined) return UNUSUAL
    before = key
    at += key.length
    if (line[at]! <= SPACE) at = skipSpace(at)
    at = key.name === '' ? skipValue(at) : readValue(at, key, object)
    if (at < 0) return at
    if (line[at]! <= SPACE) at = skipSpace(at)
    if (line[at] !== COMMA) return line[at] === CLOSE_OBJECT ? at + 1 : UNUSUAL
    at += 1
    if (line[at]! <= SPACE) at = skipSpace(at)
  }
}

/** For a line that is left to `JSON.parse`, whose memory grows with the depth. */
export function isTooDeep(buffer: Buffer, from: number, to: number): boolean {
  take(buffer, to)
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
  take(buffer, to)
  while (to > from && isSpace(buffer[to - 1])) to -= 1
  from = skipSpace(from)
  if (buffer[from] !== OPEN_OBJECT) return 'unusual'
  root = shape.blank()
  isEnough = enough
  try {
    const end = readObject(from, shape, root)
    if (end === TOO_DEEP) return 'too-deep'
    return end === to || (end === ENOUGH && buffer[to - 1] === CLOSE_OBJECT) ? root : 'unusual'
  } catch {
    return 'unusual'
  }
}
