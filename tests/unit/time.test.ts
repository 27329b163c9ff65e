import { expect, test } from 'vitest'
import { readDate, readPeriod } from '../../shared/period.ts'
import { calendarSpan, HOUR } from '../../shared/time.ts'

const NOW = Date.parse('2026-12-10T23:30Z')

test.each([
  ['2026-12-01', '2026-11-30T23:00Z', '2026-12-01T23:00Z'],
  [' 20261201 ', '2026-11-30T23:00Z', '2026-12-01T23:00Z'],
  ['2026/12/1', '2026-11-30T23:00Z', '2026-12-01T23:00Z'],
  ['2026-10', '2026-09-30T22:00Z', '2026-10-31T23:00Z'],
  ['2026-12-01 14:30', '2026-12-01T13:30Z', '2026-12-01T13:30Z'],
  ['2026-12-01T14:30:05+09:00', '2026-12-01T05:30:05Z', '2026-12-01T05:30:05Z'],
  ['Today', '2026-12-10T23:00Z', '2026-12-11T23:00Z'],
  ['yesterday', '2026-12-09T23:00Z', '2026-12-10T23:00Z'],
  ['7d', '2026-12-04T23:00Z', '2026-12-05T23:00Z'],
  ['1w', '2026-12-04T23:00Z', '2026-12-05T23:00Z'],
  ['5h', '2026-12-10T18:30Z', '2026-12-10T18:30Z'],
])('"%s" in Berlin runs from %s to %s', (typed, from, until) => {
  expect(readDate(typed, 'Europe/Berlin', NOW)).toMatchObject({ from: Date.parse(from), until: Date.parse(until) })
})

test.each([
  '2026-02-30',
  '2026-02-30T10:00Z',
  '2026-13',
  '01/12/2026',
  '2026-12-01T25:00',
  '2026-12 14:30',
  '0d',
  'soon',
  '2026',
])('"%s" is refused', (typed) => {
  for (const zone of [undefined, 'Europe/Berlin']) expect(() => readDate(typed, zone, NOW)).toThrow('is not a date')
})

test.each([
  ['2026-03-29', 'Europe/Berlin', 23],
  ['2026-10-25', 'Europe/Berlin', 25],
  ['2026-11-01', 'America/New_York', 25],
  ['2026-09-06', 'America/Santiago', 23],
  ['2026-04-04', 'America/Santiago', 25],
  ['2026-10-04', 'Australia/Lord_Howe', 23.5],
  ['2026-12-01', 'Asia/Kathmandu', 24],
])('%s in %s has %d hours', (day, timezone, hours) => {
  const { from, until } = readPeriod({ since: day, until: day, timezone })
  expect((until - from) / HOUR).toBe(hours)
  const keys = [from - 1, from, until - 1, until].map((at) => calendarSpan(at, 'day', timezone).key === day)
  expect(keys).toEqual([false, true, true, false])
})

test('a backward period and an unknown zone are refused', () => {
  expect(() => readPeriod({ since: '2026-12-02', until: '2026-12-01' })).toThrow('after it ends')
  expect(() => readPeriod({ timezone: 'Berlin' })).toThrow('not a time zone')
})
