import { TZDate } from '@date-fns/tz'
import { addDays, addHours, addMonths, addWeeks, startOfDay, startOfMonth, startOfWeek } from 'date-fns'
import { UserError } from './errors.ts'

export const MINUTE = 60_000
export const HOUR = 60 * MINUTE
export const DAY = 24 * HOUR

/** Every time zone in use is a whole number of these from UTC, so one roll-up serves them all. */
export const BUCKET = 15 * MINUTE
export const bucketOf = (at: number): number => Math.floor(at / BUCKET) * BUCKET

export const iso = (at: number): string => new Date(at).toISOString()

export type Step = 'hour' | 'day' | 'week' | 'month'

/** From `from`, up to but not including `until`. */
export interface Span {
  from: number
  until: number
}

export const inSpan = (at: number, { from, until }: Span): boolean => at >= from && at < until

/** With no zone, the system's. A plain Date needs no Intl tables, which take 20 ms to load. */
const inZone = (at: number, zone?: string): Date => (zone ? new TZDate(at, zone) : new Date(at))

const CALENDAR: Record<Step, { start: (date: Date) => Date; add: (date: Date, count: number) => Date }> = {
  // By subtraction, since the clock time of an hour is ambiguous when daylight saving ends.
  hour: { start: (date) => addHours(date, -(date.getMinutes() * MINUTE + (+date % MINUTE)) / HOUR), add: addHours },
  day: { start: startOfDay, add: addDays },
  week: { start: (date) => startOfWeek(date, { weekStartsOn: 1 }), add: addWeeks },
  month: { start: startOfMonth, add: addMonths },
}

export interface CalendarSpan extends Span {
  /** 2026-12 for a month, 2026-12-07 for a day or a week's Monday, an ISO instant for an hour. */
  key: string
}

const twoDigits = (value: number): string => String(value).padStart(2, '0')

export function calendarSpan(at: number, step: Step, zone?: string): CalendarSpan {
  const { start, add } = CALENDAR[step]
  const first = start(inZone(bucketOf(at), zone))
  const month = `${first.getFullYear()}-${twoDigits(first.getMonth() + 1)}`
  const from = bucketOf(+first + MINUTE)
  const key = step === 'hour' ? iso(from) : step === 'month' ? month : `${month}-${twoDigits(first.getDate())}`
  return { key, from, until: step === 'hour' ? from + HOUR : +start(add(first, 1)) }
}

/** Finds the span of many instants quickly, by remembering the spans that each UTC day touches. */
export function calendar(step: Step, zone?: string): (at: number) => CalendarSpan {
  const byDay = new Map<number, CalendarSpan[]>()
  let last: CalendarSpan | undefined
  return (at) => {
    if (last && inSpan(at, last)) return last
    last = byDay.get(Math.floor(at / DAY))?.find((span) => inSpan(at, span))
    if (last) return last
    const span = calendarSpan(at, step, zone)
    for (let day = Math.floor(span.from / DAY); day * DAY < span.until; day += 1) {
      byDay.set(day, [...(byDay.get(day) ?? []), span])
    }
    return span
  }
}

export function checkZone(zone: string): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: zone }).resolvedOptions().timeZone
  } catch {
    throw new UserError(`"${zone}" is not a time zone. Use a name such as Europe/Berlin or UTC.`)
  }
}

export const DATE_FORMS = '2026-12-01, 20261201, 2026-12, 2026-12-01T14:30, today, yesterday, 7d, 2w or 5h'
const WRITTEN_DATE = /^(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?|(\d\d)(\d\d))(?:[t ](\d\d?):(\d\d)(?::(\d\d))?)?$/
const INSTANT = /^\d{4}-\d\d-\d\dt\d\d:\d\d(:\d\d(\.\d+)?)?(z|[+-]\d\d:\d\d)$/

/** The stretch of time that a typed date names. `7d` is the first day of a week that ends today. */
export function readDate(typed: string, zone?: string, now = Date.now()): Span {
  const text = typed.trim().toLowerCase()
  const instant = (at: number): Span => ({ from: at, until: at })
  const daysAgo = (days: number): Span => calendarSpan(+addDays(inZone(now, zone), -days), 'day', zone)

  if (text === 'today') return daysAgo(0)
  if (text === 'yesterday') return daysAgo(1)
  const [, count, unit] = /^([1-9]\d{0,3}) ?([hdw])$/.exec(text) ?? []
  if (unit === 'h') return instant(now - Number(count) * HOUR)
  if (unit) return daysAgo(Number(count) * (unit === 'w' ? 7 : 1) - 1)
  // Date.parse turns 30 February into a day of March.
  const exact = INSTANT.test(text) ? Date.parse(text.toUpperCase()) : NaN
  if (!Number.isNaN(exact) && text.startsWith(iso(Date.parse(text.slice(0, 10))).slice(0, 10))) return instant(exact)

  const [, year, longMonth, longDay, shortMonth, shortDay, hour, minute, second] = WRITTEN_DATE.exec(text) ?? []
  const [month, day] = [Number(longMonth ?? shortMonth) - 1, longDay ?? shortDay]
  const parts = [
    Number(year),
    month,
    Number(day ?? 1),
    Number(hour ?? 12),
    Number(minute ?? 0),
    Number(second ?? 0),
  ] as const
  const date = zone ? new TZDate(...parts, zone) : new Date(...parts)
  if (date.getMonth() !== month || date.getDate() !== parts[2] || parts[4] > 59 || parts[5] > 59 || (hour && !day)) {
    throw new UserError(`"${typed}" is not a date that can be read. Write it like ${DATE_FORMS}.`)
  }
  return hour ? instant(+date) : calendarSpan(+date, day ? 'day' : 'month', zone)
}

/** Both ends are inclusive: `until` a day takes in the whole of that day. */
export function readPeriod(period: { since?: string; until?: string; timezone?: string }, now = Date.now()): Span {
  const zone = period.timezone && checkZone(period.timezone)
  const from = period.since ? readDate(period.since, zone, now).from : -Infinity
  const until = period.until ? readDate(period.until, zone, now).until : Infinity
  if (from >= until) throw new UserError(`The period starts (${period.since}) after it ends (${period.until}).`)
  return { from, until }
}
