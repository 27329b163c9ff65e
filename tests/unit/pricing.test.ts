import { join } from 'node:path'
import { expect, test } from 'vitest'
import { modelId, modelName } from '../../shared/models.ts'
import { createPricer, promptBandOf, TARIFF } from '../../shared/pricing.ts'
import { FIXTURES, readJson } from '../support/scratch.ts'

const vectors = readJson(join(FIXTURES, 'prices.json')).test_vectors
const NONE = { input: 0, output: 0, cacheWrite5m: 0, cacheWrite1h: 0, cacheRead: 0 }

function cost(model, some, { at = '2026-12-24', tariff = 0, searches = 0, prices = [] } = {}) {
  const tokens = { ...NONE, ...some }
  return createPricer(prices)({ at: Date.parse(at), model, tokens, tariff, searches, promptBand: promptBandOf(tokens) })
}

test('all 39 costs that Claude Code computed are matched', () => {
  expect(vectors).toHaveLength(39)
  for (const { model, usage, cost_usd } of vectors) {
    const tokens = {
      input: usage.input_tokens,
      output: usage.output_tokens,
      cacheWrite5m: usage.cache_creation.ephemeral_5m_input_tokens,
      cacheWrite1h: usage.cache_creation.ephemeral_1h_input_tokens,
      cacheRead: usage.cache_read_input_tokens,
    }
    const tariff = (usage.speed === 'fast' ? TARIFF.fast : 0) | (usage.inference_geo === 'us' ? TARIFF.usOnly : 0)
    const searches = usage.server_tool_use?.web_search_requests ?? 0
    expect.soft(cost(model, tokens, { tariff, searches }), model).toBeCloseTo(cost_usd, 8)
  }
})

test.each([
  ['claude-sonnet-5-5', { cacheRead: 1e6 }, '2026-10-06T23:59:59Z', 0.2],
  ['claude-sonnet-5-5', { cacheRead: 1e6 }, '2026-10-07', 0.1],
  ['claude-sonnet-4-5', { input: 1e6 }, '2026-04-01', 6],
  ['claude-sonnet-4-5', { input: 1e6 }, '2026-05-01', 3],
  ['claude-opus-4-6', { input: 1e6, output: 1e6 }, '2026-03-01', 47.5],
  ['claude-haiku-5-5', { input: 100_000 }, '2026-12-24', 0.01],
  ['claude-haiku-5-5', { input: 100_001 }, '2026-12-24', 0.0500005],
])('%s with %o on %s costs $%d', (model, tokens, at, usd) => {
  expect(cost(model, tokens, { at })).toBeCloseTo(usd, 8)
})

test.each(['MiniMax-M3', 'claude-opus-5-7', 'claude-fable-5-20', 'constructor', ''])('"%s" has no price', (model) => {
  expect(cost(model, { input: 1000 })).toBeNull()
})

test("the user's prices hold for their dates, the later over the earlier", () => {
  const prices = [
    { model: 'minimax-m3', from: '2026-11-01', rates: { ...NONE, input: 1 } },
    { model: 'MiniMax-M3', from: '2026-12-01', until: '2026-12-10', rates: { ...NONE, input: 2 } },
    { model: 'claude-opus-5-6', from: '2026-12-22', rates: { ...NONE, input: 3 } },
  ]
  const on = (model, days) => days.map((at) => cost(model, { input: 1e6 }, { at, prices }))
  expect(on('MiniMax-M3', ['2026-10-31', '2026-11-01', '2026-12-01', '2026-12-10'])).toEqual([null, 1, 2, 1])
  expect(on('claude-opus-5-6[1m]', ['2026-12-21', '2026-12-22'])).toEqual([4, 3])
})

test.each([
  ['claude-haiku-4-5-20251001', 'claude-haiku-4-5', 'Haiku 4.5'],
  ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', 'claude-sonnet-4-5', 'Sonnet 4.5'],
  ['claude-opus-4-5@20251101', 'claude-opus-4-5', 'Opus 4.5'],
  ['claude-opus-4-20250514', 'claude-opus-4-0', 'Opus 4'],
  ['claude-3-5-sonnet-v2@20241022', 'claude-3-5-sonnet', 'Sonnet 3.5'],
  ['MiniMax-M3', 'MiniMax-M3', 'MiniMax-M3'],
])('%s is %s', (logged, id, name) => {
  expect([modelId(logged), modelName(logged)]).toEqual([id, name])
})
