import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openEngine } from '../support/engine.ts'
import { Session } from '../support/logs.ts'
import { Scratch } from '../support/scratch.ts'

const MONTHS = ['2026-03-10', '2026-05-10', '2026-07-10']
const QUERIES = [
  {},
  { since: '2026-05-01' },
  { until: '2026-05-10T00:00:09Z' },
  { project: 'shop' },
  { role: 'verify' },
  { effort: 'low' },
  { model: 'claude-sonnet-4-6' },
  { timezone: 'America/Los_Angeles' },
]
const CALLS = [
  ['usage', { by: 'day' }],
  ['usage', { by: 'role' }],
  ['usage', { by: 'project' }],
  ['timeline', { split: 'role' }],
  ['timeline', { split: 'effort', step: 'month' }],
  ['rounds'],
  ['audit'],
  ['escalations'],
  ['helpers'],
  ['facets'],
]

/** Each session has nine requests: one stage of two builds and two checks, which passes after an escalation. */
function loopsOverMonths() {
  const scratch = new Scratch()
  const sessions = MONTHS.flatMap((at) =>
    ['shop', 'blog'].map((name) => {
      const session = new Session(scratch, { at, cwd: join(scratch.home, name) })
      session.helper({ description: 'Build the cart', callEffort: 'low', report: 'Done.', model: 'claude-sonnet-4-6' })
      session.helper({ description: 'Verify the cart', callEffort: 'high', ran: 'low', report: 'FAIL' })
      session.helper({ description: 'Fix the cart', callEffort: 'high', report: 'Done.' })
      session.helper({ description: 'Verify the cart', callEffort: 'high', report: 'PASS' })
      session.reply()
      return session
    }),
  )
  return { scratch, sessions, ...openEngine(scratch) }
}

/** Asks the long-lived engine everything, and each query of an engine that has remembered nothing. */
async function expectFreshAnswers(scratch, call) {
  for (const query of QUERIES) {
    const fresh = openEngine(scratch)
    for (const [name, input] of CALLS)
      expect(await call(name, { ...input, query })).toEqual(await fresh.call(name, { ...input, query }))
  }
}

test('the parts of several months and projects add up', async () => {
  const { call } = loopsOverMonths()
  const rounds = await call('rounds', { limit: 3 })
  expect(rounds).toMatchObject({ stageCount: 6, passedStages: 6, build: { rounds: 12 }, whole: { requests: 54 } })
  expect(rounds.stages.map(({ startedAt }) => startedAt.slice(0, 10))).toEqual([MONTHS[1], MONTHS[2], MONTHS[2]])
  expect(rounds.byDay.map(({ key, verify }) => [key, verify.rounds])).toEqual(MONTHS.map((day) => [day, 4]))
  expect(rounds.passRates).toMatchObject([
    { level: 'low', builds: 6, passed: 0 },
    { level: 'high', builds: 6, passed: 6 },
  ])
  expect((await call('audit')).cells.map(({ status, helpers }) => [status, helpers])).toEqual([
    ['applied', 6],
    ['overridden', 6],
    ['applied', 12],
  ])
  expect(await call('escalations', { query: { project: 'shop', since: '2026-05' } })).toMatchObject({ count: 2 })
})

test('what is remembered never outlives a new line, a correction, a price or a namesake', async () => {
  const { scratch, sessions, call } = loopsOverMonths()
  await expectFreshAnswers(scratch, call)
  const { id } = (await call('rounds')).stages[0].rounds.at(-1)
  const rates = { input: 1, output: 1, cacheWrite5m: 1, cacheWrite1h: 1, cacheRead: 1 }
  const changes = [
    () => sessions[0].reply(),
    () => call('setPreference', { kind: 'verdict', key: id, value: 'fail' }),
    () => call('setPreference', { kind: 'role', key: id, value: 'explore' }),
    () => call('setPreference', { kind: 'price', key: 'own', value: { model: 'claude-opus-5-6', rates } }),
    () => new Session(scratch, { at: '2026-09-01', cwd: join(scratch.home, 'old', 'blog') }).reply(),
    () => call('forget', { query: { session: sessions[1].id }, confirmed: true }),
  ]
  for (const change of changes) {
    const before = [await call('usage', { by: 'role' }), await call('rounds')]
    await change()
    expect([await call('usage', { by: 'role' }), await call('rounds')]).not.toEqual(before)
    await expectFreshAnswers(scratch, call)
  }
})

test('a total that is logged days after the last request counts on its own day', async () => {
  const scratch = new Scratch()
  const session = new Session(scratch, { at: '2026-12-04T10:00Z' })
  session.reply()
  session.at = Date.parse('2026-12-07T10:00Z')
  session.say('/exit')
  const modelUsage = { 'claude-opus-5-6': { inputTokens: 1000, outputTokens: 101_000 } }
  session.line({ type: 'cost-state', startTime: Date.parse('2026-12-04'), modelUsage })
  const { call } = openEngine(scratch)
  const unlogged = async (query) => (await call('usage', { by: 'day', query })).totals.unloggedCostUsd
  expect([await unlogged({ until: '2026-12-06' }), await unlogged({ since: '2026-12-07' })]).toEqual([null, 2])
})
