import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { applyPolicy, effortControl, floorOf } from '../../shared/policy.ts'
import { FIXTURES } from '../support/scratch.ts'

test("the worca rules give all 43,200 results of worca's own resolver", () => {
  const [columns, ...rows] = readFileSync(join(FIXTURES, 'worca', 'effort-grid.csv'), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','))
  const results = rows.flatMap(([agent, mode, own, label, model, cap, source, base, , , ...cells]) =>
    cells.map((cell, index) => {
      const loopbacks = (columns[index + 10].match(/[AB]/g) ?? []).map((letter) =>
        agent === 'planner' ? 'replan' : letter === 'A' ? 'test-failure' : 'review-changes',
      )
      const input = { agent, mode, model, cap, agentLevel: own || null, label: label || null, loopbacks }
      const got = applyPolicy({ rules: 'worca', ...input })
      return {
        input,
        got: [got.level, got.requested, got.cappedFrom, got.source, got.base].join('/'),
        wanted: [cell, source, base].join('/'),
      }
    }),
  )
  expect(results).toHaveLength(43_200)
  expect(results.filter(({ got, wanted }) => got !== wanted).slice(0, 5)).toEqual([])
})

const [TEST, REVIEW] = ['test-failure', 'review-changes']
const LOOP = {
  rules: 'loop',
  mode: 'reactive',
  cap: 'xhigh',
  agent: 'loop-builder',
  model: 'claude-opus-5-6',
  agentLevel: 'low',
  loopbacks: [],
}

test.each([
  [{}, 'low'],
  [{ loopbacks: [TEST] }, 'medium'],
  [{ loopbacks: [REVIEW, TEST] }, 'xhigh'],
  [{ loopbacks: [REVIEW, REVIEW] }, 'xhigh'],
  [{ loopbacks: [REVIEW], mode: 'disabled' }, 'low'],
  [{ loopbacks: [REVIEW], agent: 'loop-checker', agentLevel: 'high' }, 'high'],
  [{ loopbacks: [TEST], agentLevel: 'high', model: 'claude-sonnet-4-6' }, 'max'],
  [{ loopbacks: [TEST], agentLevel: 'high', model: 'claude-sonnet-4-6', cap: 'high' }, 'high'],
  [{ model: 'claude-haiku-5-5' }, 'low'],
  [{ model: 'claude-haiku-4-5' }, null],
  [{ mode: 'adaptive', label: 'high' }, 'low'],
  [{ mode: 'adaptive', label: 'high', agentLevel: null }, 'high'],
  [{ label: 'high', agentLevel: null, loopbacks: [TEST] }, null],
])('the loop rules with %j give %s', (input, level) => {
  expect(applyPolicy({ ...LOOP, ...input }).level).toBe(level)
})

test.each([
  ['high', ['planner', 'plan_reviewer', 'reviewer', 'workspace_planner', 'loop-checker']],
  ['medium', ['coordinator', 'guardian']],
  ['low', ['implementer', 'tester', 'learner']],
  [null, ['loop-builder', 'constructor']],
])('the floor is %s for %j', (floor, agents) => {
  expect(agents.map(floorOf)).toEqual(agents.map(() => floor))
})

test('providers that do little with effort are known', () => {
  const models = ['MiniMax-M2.7', 'MiniMax-M3', 'MiniMax-M3.1-Flash-Preview', 'claude-opus-5-6']
  expect(models.map(effortControl)).toEqual(['none', 'on-off', 'levels', 'levels'])
})
