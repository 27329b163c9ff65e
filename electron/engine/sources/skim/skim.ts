import { LIMITS } from '../../../../shared/limits.ts'
import { LazyText, stringAt, type Loose } from '../values.ts'
import { keyOf, type Key, type Shape } from './shape.ts'
import { Spelling, viewOf } from './spelling.ts'
import { Stencil } from './stencil.ts'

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
const MOST_STENCILS = 24
const LONGEST_STENCIL = 4096
/** Up to here a loop finds a string's end sooner than a native search can be started. */
const SHORT_STRING = 64

/** Each step returns the offset after what it read, or one of these. */
const UNUSUAL = -1
const ENOUGH = -2
const TOO_DEEP = -3

// The line in hand. Module state keeps the hot functions free of allocation; nothing here is re-entered.
let bytes: Buffer = Buffer.alloc(0)
let view = viewOf(bytes)
let lineEnd = 0
let root: Record<string, unknown> = {}
let isEnough: (line: Loose) => boolean = () => false

function take(buffer: Buffer, to: number): void {
  lineEnd = to
  if (buffer === bytes) return
  bytes = buffer
  view = viewOf(buffer)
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

const RECENT_BITS = 8
/** By a hash of their bytes. Most values repeat, and comparing bytes costs less than making a string. */
const recentTexts = Array.from({ length: 2 ** RECENT_BITS }, () => ({ spelling: Spelling.of(''), text: '' }))

function textAt(from: number, to: number): string {
  const length = to - from
  if (length > LONGEST_REMEMBERED) return stringAt(bytes, from, to)
  // A key stands before every value, so there are always four bytes to take.
  const hash = Math.imul(view.getInt32(to - 4, true) + length, 0x2c1b3c6d) >>> (32 - RECENT_BITS)
  const recent = recentTexts[hash]!
  if (recent.spelling.length === length && recent.spelling.standsAt(view, from, to)) return recent.text
  recent.text = stringAt(bytes, from, to)
  recent.spelling = new Spelling(view, from, to)
  return recent.text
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
    owner[key.name] = key.isLazy ? new LazyText(bytes, view, at + 1, end) : textAt(at + 1, end)
    return key.isType && isEnough(root) ? ENOUGH : end + 1
  }
  if (byte === OPEN_OBJECT) {
    const { inner } = key
    const end = inner.stencils === null ? UNUSUAL : readCounts(at, inner.stencils, key, owner)
    return end >= 0 ? end : readObject(at, inner, (owner[key.name] = inner.blank()))
  }
  if (byte === OPEN_LIST) return readList(at, key.inner, (owner[key.name] = []))
  const end = skipValue(at)
  if (end >= 0) owner[key.name] = literalAt(at, end)
  return end
}

/** Moves an item to the front, or puts a new one there when `index` is past the end. */
function putFirst<T>(list: T[], item: T, index: number, most: number): void {
  for (index = Math.min(index, list.length, most - 1); index > 0; index -= 1) list[index] = list[index - 1]!
  list[0] = item
}

/** A stencil takes long to make, so logs that never repeat themselves must not get one for every line. */
const LINES_PER_STENCIL = 50
let stencilCredit = 200 * LINES_PER_STENCIL

function learnStencil(at: number, shape: Shape): Stencil | undefined {
  if (stencilCredit < LINES_PER_STENCIL) return undefined
  stencilCredit -= LINES_PER_STENCIL
  const end = skipValue(at)
  return end < 0 || end - at > LONGEST_STENCIL ? undefined : new Stencil(bytes.toString('utf8', at, end), shape)
}

function readCounts(at: number, stencils: Stencil[], key: Key, owner: Record<string, unknown>): number {
  stencilCredit += 1
  for (let index = 0; index <= stencils.length; index += 1) {
    const stencil = index < stencils.length ? stencils[index] : learnStencil(at, key.inner)
    const end = stencil === undefined ? UNUSUAL : stencil.fill(view, at, lineEnd)
    if (end < 0) continue
    putFirst(stencils, stencil!, index, MOST_STENCILS)
    owner[key.name] = stencil!.value
    return end
  }
  return UNUSUAL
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

/** Spells out a key that was not expected. One with escapes or spacing of its own is simply another key. */
function meetKey(at: number, shape: Shape): Key | undefined {
  const closing = bytes[at] === QUOTE ? findClosingQuote(at + 1) : UNUSUAL
  const colon = closing < 0 ? closing : skipSpace(closing + 1)
  if (bytes[colon] !== COLON || colon - at > LONGEST_REMEMBERED) return undefined
  const spelling = bytes.toString('latin1', at, colon + 1)
  const known = shape.keys.get(spelling)
  if (known) return known
  const name = JSON.parse(bytes.toString('utf8', at, closing + 1)) as string
  const key = keyOf(shape, name, new Spelling(view, at, colon + 1))
  if (shape.keys.size < MOST_KEYS) shape.keys.set(spelling, key)
  return key
}

function findFollower({ followers }: Key, at: number, shape: Shape): Key | undefined {
  let index = 1
  while (index < followers.length && !followers[index]!.spelling.standsAt(view, at, lineEnd)) index += 1
  const key = index < followers.length ? followers[index] : meetKey(at, shape)
  if (key !== undefined) putFirst(followers, key, index, MOST_FOLLOWERS)
  return key
}

function readObject(at: number, shape: Shape, object: Record<string, unknown>): number {
  const line = bytes
  at = skipSpace(at + 1)
  if (line[at] === CLOSE_OBJECT) return at + 1
  for (let before = shape.start; ;) {
    const expected = before.followers[0]
    const key =
      expected !== undefined && expected.spelling.standsAt(view, at, lineEnd)
        ? expected
        : findFollower(before, at, shape)
    if (key === undefined) return UNUSUAL
    before = key
    at += key.spelling.length
    if (line[at]! <= SPACE) at = skipSpace(at)
    if (key.isWanted) at = readValue(at, key, object)
    else if (line[at] !== QUOTE) at = skipValue(at)
    else if ((at = findClosingQuote(at + 1)) >= 0) at += 1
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
): Loose | 'enough' | 'unusual' | 'too-deep' {
  take(buffer, to)
  while (to > from && isSpace(buffer[to - 1])) to -= 1
  from = skipSpace(from)
  if (buffer[from] !== OPEN_OBJECT) return 'unusual'
  root = shape.blank()
  isEnough = enough
  try {
    const end = readObject(from, shape, root)
    if (end === TOO_DEEP) return 'too-deep'
    if (end === ENOUGH && buffer[to - 1] === CLOSE_OBJECT) return 'enough'
    return end === to ? root : 'unusual'
  } catch {
    return 'unusual'
  }
}
