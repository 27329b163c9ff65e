import { appendFileSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { SPOOL_FILE } from '../../electron/engine/sources/status-line/spool.ts'
import { currentAlerts } from '../../electron/engine/views/alerts.ts'
import { DAY, HOUR, iso, MINUTE } from '../../shared/time.ts'
import { openEngine } from '../support/engine.ts'
import { Session } from '../support/logs.ts'
import { Scratch } from '../support/scratch.ts'

afterEach(() => void vi.useRealTimers())

/** A plan on which a dollar is one percent of the week. Berlin's clocks go back on its last day. */
class Week {
  scratch = new Scratch()
  engine = openEngine(this.scratch)
  start = Date.parse('2026-10-19T06:00Z')
  used = 0
  replies = 0

  goTo(hour) {
    const at = this.start + hour * HOUR
    vi.useFakeTimers({ toFake: ['Date'], now: at + MINUTE })
    return at
  }

  work(hour, usd, project = 'mailer', { isWatched = true } = {}) {
    const at = this.goTo(hour)
    const session = new Session(this.scratch, { at, cwd: join(this.scratch.home, project) })
    session.reply('Done.', { usage: { input_tokens: 0, output_tokens: usd * 50_000 } })
    this.used += usd
    if (!isWatched) return
    const resetsAt = this.start + Math.ceil((hour + 1) / 168) * 7 * DAY
    const windows = [{ name: 'seven_day', usedPercent: Math.floor(this.used), resetsAt }]
    const sample = { session: 'busy', folder: this.scratch.claudeDir, apiMs: ++this.replies, windows, variable: null }
    mkdirSync(this.scratch.dataDir, { recursive: true })
    appendFileSync(join(this.scratch.dataDir, SPOOL_FILE), `${JSON.stringify({ at: at + 5000, sample })}\n`)
  }

  plan = () => this.engine.call('plan', { timezone: 'Europe/Berlin' })
  cap = (budget) => this.engine.call('setPreference', { kind: 'budget', key: budget.scope, value: budget })

  async shares() {
    const { share } = await this.plan()
    return {
      ...Object.fromEntries(share.by.project.map(({ label, percent }) => [label, Math.round(percent)])),
      unexplained: Math.round(share.unexplainedPercent),
    }
  }
}

test('shares follow what each project used, and outside use is shown apart', async () => {
  const week = new Week()
  for (let hour = 1; hour <= 20; hour += 1) {
    if (hour === 11) week.used += 15
    week.work(hour, hour % 2 ? 1 : 3, hour % 2 ? 'mailer' : 'shop')
  }
  expect(await week.shares()).toEqual({ mailer: 10, shop: 30, unexplained: 15 })
})

test('use from before the first reading is not put down to the little that was logged', async () => {
  const week = new Week()
  week.used = 30
  week.work(60, 0.1)
  await week.cap({ scope: 'day', unit: 'percent', cap: 10 })
  expect(await week.shares()).toEqual({ unexplained: 30 })
  expect((await week.plan()).budgets).toMatchObject([{ state: 'unknown' }])
  expect(JSON.parse((await week.engine.call('report', { format: 'json' })).text).planShare).toBeNull()
  for (const hour of [61, 62, 63]) week.work(hour, 2)
  expect(await week.shares()).toEqual({ mailer: 6, unexplained: 30 })
  expect((await week.plan()).budgets).toMatchObject([{ state: 'ok', used: expect.closeTo(6, 0) }])
})

test('logged use from before the first reading gets its share once the rate is known', async () => {
  const week = new Week()
  week.work(5, 20, 'shop', { isWatched: false })
  for (const hour of [30, 31, 32]) week.work(hour, 2)
  expect(await week.shares()).toEqual({ shop: 20, mailer: 6, unexplained: 0 })
})

test('a forecast across a change of clocks names the local time', async () => {
  const week = new Week()
  for (const hour of [15, 30, 45, 60, 75]) week.work(hour, 10)
  const [{ forecast }] = (await week.plan()).windows
  expect(forecast.fullAt).toMatch(/^2026-10-25T12:00/)
  expect(forecast.words).toMatch(/weekly limit on Sunday at (13:00|1:00\sPM), .*18 hours before/)
})

test.each([
  ['reset', 168, null, 28],
  ['refill', 120, expect.any(String), 16],
])('a %s starts the share and the forecast again', async (_, hour, refilledAt, percentAtReset) => {
  const week = new Week()
  for (const early of [10, 20, 30]) week.work(early, 25, 'shop')
  week.used = 0
  if (refilledAt) week.work(hour, 0)
  for (const later of [12, 24]) week.work(hour + later, refilledAt ? 4 : 2)
  expect((await week.plan()).windows).toMatchObject([
    { refilledAt, forecast: { fullAt: null, percentAtReset: expect.closeTo(percentAtReset, 0) } },
  ])
  expect(await week.shares()).toEqual({ mailer: week.used, unexplained: 0 })
})

test('a reading grows stale, and then its window resets', async () => {
  const week = new Week()
  week.work(10, 5)
  const states = []
  for (const hour of [10, 12, 169]) {
    week.goTo(hour)
    states.push((await week.plan()).windows[0].state)
  }
  expect(states).toEqual(['fresh', 'stale', 'reset'])
})

test('with no readings there is a cost and no percentage', async () => {
  const week = new Week()
  week.work(1, 3, 'mailer', { isWatched: false })
  week.work(10, 2, 'mailer', { isWatched: false })
  expect(await week.plan()).toMatchObject({
    windows: [],
    share: null,
    lastFiveHours: { costUsd: 2 },
    lastSevenDays: { costUsd: 5 },
  })
})

test('a budget counts an outside round at its estimate, then at its bill, and alerts at each state', async () => {
  const week = new Week()
  const { call, workspace } = week.engine
  const at = week.goTo(2)
  new Session(week.scratch, { at }).helper({
    description: 'Build dates',
    report: 'Done.',
    usage: { input_tokens: 0, output_tokens: 500_000 },
  })
  await week.cap({ scope: 'day', unit: 'usd', cap: 35 })
  const status = async () => ({
    ...(await week.plan()).budgets[0],
    alerts: workspace.read((ledger) => currentAlerts(ledger)).map(({ title }) => title),
  })
  const addOutside = (bill) =>
    call('setPreference', {
      kind: 'outsideRound',
      key: 'a',
      value: { at: iso(at), description: 'Check', model: 'other', role: 'verify', estimateUsd: 20, ...bill },
    })
  expect(await status()).toMatchObject({
    state: 'ok',
    words: expect.stringContaining('two more rounds fit'),
    alerts: [],
  })
  await addOutside({})
  expect(await status()).toMatchObject({
    state: 'warning',
    used: expect.closeTo(30.024, 5),
    approximate: true,
    alerts: ['Today: the budget is nearly spent'],
  })
  await addOutside({ billedUsd: 40 })
  expect(await status()).toMatchObject({
    state: 'spent',
    used: expect.closeTo(50.024, 5),
    approximate: false,
    alerts: ['Today: the budget is spent'],
  })
  week.goTo(16)
  expect(await status()).toMatchObject({ state: 'ok', used: 0, alerts: [] })
})
