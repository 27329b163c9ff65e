import { memoize } from './collections.ts'
import { totalTokens, type Spend } from './spend.ts'
import { DAY, HOUR, MINUTE } from './time.ts'

/** Stands for a value that is not known, which is never shown as zero. */
export const UNKNOWN = '–'

const NUMBER_STYLES = {
  whole: { maximumFractionDigits: 0 },
  short: { notation: 'compact', maximumSignificantDigits: 3 },
  dollars: { style: 'currency', currency: 'USD', currencyDisplay: 'narrowSymbol' },
  fineDollars: { style: 'currency', currency: 'USD', currencyDisplay: 'narrowSymbol', maximumFractionDigits: 4 },
  axisDollars: {
    style: 'currency',
    currency: 'USD',
    currencyDisplay: 'narrowSymbol',
    notation: 'compact',
    maximumSignificantDigits: 3,
  },
  percent: { style: 'percent' },
  finePercent: { style: 'percent', maximumFractionDigits: 1 },
} satisfies Record<string, Intl.NumberFormatOptions>

const numberFormat = memoize(
  (style: keyof typeof NUMBER_STYLES) => new Intl.NumberFormat(undefined, NUMBER_STYLES[style]),
)

export const formatCount = (value: number): string => numberFormat('whole').format(value)
export const formatShort = (value: number): string => numberFormat('short').format(value)
export const formatAxisUsd = (value: number): string => numberFormat('axisDollars').format(value)
export const formatRatio = (ratio: number | null): string =>
  ratio === null ? UNKNOWN : numberFormat('percent').format(ratio)
export const formatPercent = (percent: number | null): string =>
  percent === null ? UNKNOWN : numberFormat('finePercent').format(percent / 100)

export function formatUsd(usd: number | null, style?: 'fineDollars'): string {
  if (usd === null) return UNKNOWN
  return numberFormat(style ?? (Math.abs(usd) < 0.1 ? 'fineDollars' : 'dollars')).format(usd)
}

/** The main thread has no rounds, so its steps are compared request by request. */
export const formatStepCost = ({
  costChangeUsd: usd,
  trigger,
}: {
  costChangeUsd: number | null
  trigger: string
}): string =>
  usd === null ? UNKNOWN : `${usd > 0 ? '+' : ''}${formatUsd(usd)}${trigger === 'manual' ? ' a request' : ''}`

/** `isAsked`: worca's level, which is never a measurement. */
export const formatLevel = (level: string | null, isAsked = false): string =>
  level && isAsked ? `${level} (asked)` : (level ?? UNKNOWN)

/** A cost with its caveats: "≥" when part of it is unpriced or never reached the log. */
export function formatCost({ costUsd, unpricedRequests, lowerBound }: Spend, dividedBy = 1): string {
  if (costUsd === null) return 'unpriced'
  return dividedBy ? (lowerBound || unpricedRequests ? '≥ ' : '') + formatUsd(costUsd / dividedBy) : UNKNOWN
}

export function formatTokens({ tokens, lowerBound }: Spend, format = formatShort, dividedBy = 1): string {
  return dividedBy ? (lowerBound ? '≥ ' : '') + format(totalTokens(tokens) / dividedBy) : UNKNOWN
}

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1)

const TIME_STYLES = {
  moment: { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' },
  oldMoment: { dateStyle: 'short', timeStyle: 'short' },
  full: { dateStyle: 'medium', timeStyle: 'short' },
  date: { dateStyle: 'medium' },
  clock: { hour: 'numeric', minute: '2-digit' },
  seconds: { timeStyle: 'medium' },
  weekday: { weekday: 'long' },
  weekdayClock: { weekday: 'short', hour: 'numeric', minute: '2-digit' },
  hour: { weekday: 'short', hour: 'numeric' },
  day: { month: 'short', day: 'numeric' },
  week: { month: 'short', day: 'numeric' },
  month: { month: 'short', year: 'numeric' },
} satisfies Record<string, Intl.DateTimeFormatOptions>
export type TimeStyle = keyof typeof TIME_STYLES

const timeFormat = memoize((timeZone: string | undefined) =>
  memoize((style: TimeStyle) => new Intl.DateTimeFormat(undefined, { ...TIME_STYLES[style], timeZone })),
)

/** Older than this, a moment with no year could be taken for one of the last weeks. */
const OLD_MS = 300 * DAY

export function formatTime(at: string | number, style: TimeStyle = 'moment', zone?: string): string {
  const date = new Date(at)
  return timeFormat(zone)(style === 'moment' && Date.now() - +date > OLD_MS ? 'oldMoment' : style).format(date)
}

/** "Thursday at 14:00". */
export const formatWeekdayTime = (at: string | number, zone?: string): string =>
  `${formatTime(at, 'weekday', zone)} at ${formatTime(at, 'clock', zone)}`

export function formatDuration(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000))
  if (seconds < 60) return `${seconds}s`
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m ${seconds % 60}s`
  return `${Math.floor(seconds / 3600)}h ${Math.floor((seconds % 3600) / 60)}m`
}

/** "a day", "3 hours": a length of time as a person would say it. */
export function formatRoughly(ms: number): string {
  const say = (unit: number, one: string, name: string): string =>
    Math.round(ms / unit) <= 1 ? one : `${Math.round(ms / unit)} ${name}`
  if (ms >= 22 * HOUR) return say(DAY, 'a day', 'days')
  return ms >= 55 * MINUTE ? say(HOUR, 'an hour', 'hours') : say(MINUTE, 'a minute', 'minutes')
}

export const formatAge = (at: string, now = Date.now()): string =>
  now - Date.parse(at) < MINUTE ? 'just now' : `${formatRoughly(now - Date.parse(at))} ago`

/** The last part of a path from any system. */
export const baseName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path
