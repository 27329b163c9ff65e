import { LIMITS } from '../../../shared/limits.ts'

/** Logs are not a documented interface, so any field may be missing or of another type. */
export type Loose = { readonly [key: string]: unknown }

/** A JSON string that is decoded only if it is asked for. It lasts as long as the line that it lies in. */
export class LazyText {
  readonly bytes: Buffer
  readonly view: DataView
  /** Inside the quotes. */
  readonly from: number
  readonly to: number

  constructor(bytes: Buffer, view: DataView, from: number, to: number) {
    this.bytes = bytes
    this.view = view
    this.from = from
    this.to = to
  }
}

/** The JSON string whose quotes stand around `bytes[from..to)`. Throws on a broken escape. */
export function stringAt(bytes: Buffer, from: number, to: number): string {
  const text = bytes.toString(undefined, from, to)
  return text.includes('\\') ? (JSON.parse(`"${text}"`) as string) : text
}

function decodeLazy({ bytes, from, to }: LazyText): string {
  try {
    return stringAt(bytes, from, to)
  } catch {
    return ''
  }
}

const NOTHING: Loose = Object.freeze({})

export const isObject = (value: unknown): value is Loose =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
export const asObject = (value: unknown): Loose => (isObject(value) ? value : NOTHING)
export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])
export const asText = (value: unknown): string | null =>
  (typeof value === 'string' ? value : value instanceof LazyText && decodeLazy(value)) || null
export const asCount = (value: unknown): number =>
  Number.isSafeInteger(value) && (value as number) > 0 ? (value as number) : 0

export const clip = (text: string): string => text.slice(0, LIMITS.keptCharacters).toWellFormed()

/** Text that is going to be stored. */
export function asName(value: unknown): string | null {
  const text = asText(value)
  return text && clip(text)
}
export const asPath = (value: unknown): string | null => asText(value)?.slice(0, 4096).toWellFormed() ?? null

const LATEST_TIME = Date.UTC(2200, 0)

export function asTime(value: unknown): number | null {
  const at = Date.parse(asText(value) ?? '')
  return at >= 0 && at < LATEST_TIME ? at : null
}

const utf8 = new TextDecoder()

/** Drops a byte-order mark. */
export const decode = (bytes: Uint8Array): string => utf8.decode(bytes)

export function parseObject(text: string): Loose | null {
  try {
    const value: unknown = JSON.parse(text)
    return isObject(value) ? value : null
  } catch {
    return null
  }
}
