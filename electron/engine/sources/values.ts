import { LIMITS } from '../../../shared/limits.ts'

/** Logs are not a documented interface, so any field may be missing or of another type. */
export type Loose = { readonly [key: string]: unknown }

const NOTHING: Loose = Object.freeze({})

export const isObject = (value: unknown): value is Loose =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
export const asObject = (value: unknown): Loose => (isObject(value) ? value : NOTHING)
export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])
export const asText = (value: unknown): string | null => (typeof value === 'string' && value !== '' ? value : null)
export const asCount = (value: unknown): number =>
  Number.isSafeInteger(value) && (value as number) > 0 ? (value as number) : 0

export const clip = (text: string): string => text.slice(0, LIMITS.keptCharacters).toWellFormed()

/** Text that is going to be stored. */
export const asName = (value: unknown): string | null =>
  typeof value === 'string' && value !== '' ? clip(value) : null
export const asPath = (value: unknown): string | null => asText(value)?.slice(0, 4096).toWellFormed() ?? null

const LATEST_TIME = Date.UTC(2200, 0)

export function asTime(value: unknown): number | null {
  const at = typeof value === 'string' ? Date.parse(value) : Number.NaN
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
