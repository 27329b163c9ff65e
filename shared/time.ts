import { TZDate } from '@date-fns/tz'
import { addDays, addHours, addMonths, addWeeks, startOfDay, startOfMonth, startOfWeek } from 'date-fns'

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
export const inZone = (at: number, zone?: string): Date => (zone ? new TZDate(at, zone) : new Date(at))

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
