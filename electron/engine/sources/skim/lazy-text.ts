import { asText, asTime, LazyText } from '../values.ts'
import { Spelling } from '../skim/spelling.ts'

const BACKSLASH = 92
const LAST_ASCII = 127

/**
 * False only when `value` is sure not to match, which is often known without decoding it. `words` must match nothing
 * but ASCII that JSON has no short escape for.
 */
export function mayMatch(value: unknown, words: RegExp): boolean {
  if (!(value instanceof LazyText)) return true
  const written = value.bytes.toString('latin1', value.from, value.to)
  return words.test(written) || written.includes('\\u')
}

/** Whether `value` is the string `text`, which is mostly known without decoding it. */
export function isText(value: unknown, text: string): boolean {
  if (!(value instanceof LazyText)) return value === text
  const { view, from, to } = value
  // An escape, or a character outside ASCII, takes more than one byte.
  if (to - from !== text.length) return to - from > text.length && asText(value) === text
  for (let index = text.length - 1; index >= 0; index -= 1) {
    const byte = view.getUint8(from + index)
    if (byte === BACKSLASH || byte > LAST_ASCII) return asText(value) === text
    if (byte !== text.charCodeAt(index)) return false
  }
  return true
}

const HOUR_LENGTH = '2026-01-31T23'.length
const TIME_LENGTH = '2026-01-31T23:59:59.999Z'.length
const POINT = 46
const ZERO = 48
const COLON = 58
const UTC = 90

/** Lines come in order of time, so most are in the same hour as the one before. */
let hour = { spelling: Spelling.of('1970-01-01T00'), at: 0 }

/** Negative unless they are all digits. */
function digitsAt(view: DataView, from: number, count: number): number {
  let number = 0
  for (let at = from; at < from + count; at += 1) {
    const digit = view.getUint8(at) - ZERO
    if (digit < 0 || digit > 9) return -1
    number = number * 10 + digit
  }
  return number
}

/** The milliseconds of `:59:59.999Z`, or -1 for any other form. */
function pastTheHour(view: DataView, at: number): number {
  const minutes = digitsAt(view, at + 1, 2)
  const seconds = digitsAt(view, at + 4, 2)
  const thousandths = digitsAt(view, at + 7, 3)
  const isPunctuated =
    view.getUint8(at) === COLON &&
    view.getUint8(at + 3) === COLON &&
    view.getUint8(at + 6) === POINT &&
    view.getUint8(at + 10) === UTC
  const isInRange = (minutes | seconds | thousandths) >= 0 && minutes < 60 && seconds < 60
  return isPunctuated && isInRange ? (minutes * 60 + seconds) * 1000 + thousandths : -1
}

/** The same as `asTime`, mostly without making a string. */
export function timeOf(value: unknown): number | null {
  if (!(value instanceof LazyText) || value.to - value.from !== TIME_LENGTH) return asTime(value)
  const { view, from, to } = value
  const past = pastTheHour(view, from + HOUR_LENGTH)
  if (past >= 0 && hour.spelling.standsAt(view, from, to)) return hour.at + past
  const text = asText(value) ?? ''
  const at = asTime(text)
  if (at !== null && past >= 0 && /^\d{4}-\d\d-\d\dT([01]\d|2[0-3]):/.test(text))
    hour = { spelling: new Spelling(view, from, from + HOUR_LENGTH), at: at - past }
  return at
}
