import { TZDate } from '@date-fns/tz'
import { addDays } from 'date-fns'
import { UserError } from './errors.ts'
import { calendarSpan, HOUR, inZone, iso, type Span } from './time.ts'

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
