import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openEngine } from '../support/engine.ts'
import { agentFile, Session } from '../support/logs.ts'
import { readJson, Scratch } from '../support/scratch.ts'

function setUp(policy = {}) {
  const scratch = new Scratch()
  const { project } = scratch
  const write = (name, content) => scratch.write(`code/mailer/.claude/${name}`, content)
  const policyFile = write('effort-policy.json', policy)
  const engine = openEngine(scratch)
  const call = (name, input = {}) => engine.call(name, { project, ...input })
  const confirm = async (name, input) => call(name, { ...input, token: (await call(name, input)).token })
  return { scratch, write, policyFile, call, confirm }
}

const crlf = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`

test.each([
  [agentFile('a', 'effort: low # cheap', 'model: opus'), agentFile('a', 'effort: high # cheap', 'maxTurns: 9')],
  [crlf(agentFile('a', 'effort: "LOW"')), crlf(agentFile('a', 'effort: high', 'maxTurns: 9'))],
  [
    agentFile('a', 'effort:', 'tools:', '\t- Read'),
    agentFile('a', 'effort: high', 'tools:', '\t- Read', 'maxTurns: 9'),
  ],
  [agentFile('a', 'note: Use when: asked'), agentFile('a', 'note: Use when: asked', 'maxTurns: 9', 'effort: high')],
])('saving a policy changes only its keys in %j', async (before, after) => {
  const { write, confirm, policyFile } = setUp({ note: 'mine' })
  const file = write('agents/a.md', before)
  await confirm('savePolicy', {
    id: 'loop',
    mode: 'reactive',
    cap: 'xhigh',
    agents: [{ name: 'a', model: null, maxTurns: 9, effort: 'high' }],
  })
  expect(readFileSync(file, 'utf8')).toBe(after)
  expect(readJson(policyFile)).toEqual({ note: 'mine', mode: 'reactive' })
})

test('the kit goes where it loads, and replaces nothing unasked', async () => {
  const { scratch, write, call, confirm } = setUp()
  const own = write('agents/loop-builder.md', agentFile('loop-builder', 'effort: medium'))
  const levels = async () => (await call('doctor')).agents.map(({ level }) => level)
  await call('installKit', { overwrite: false })
  expect(existsSync(join(scratch.project, '.claude', 'skills'))).toBe(false)
  expect((await confirm('installKit', { overwrite: false })).notes[0]).toContain(own)
  expect(await levels()).toEqual(['medium', 'high'])
  await confirm('installKit', { overwrite: true })
  expect(await levels()).toEqual(['low', 'high'])
  expect((await call('doctor')).problems).toEqual([])
})

const REACTIVE = { mode: 'reactive' }

test.each([
  [{}, ['low', 'FAIL'], { after: 'test-failure' }, 'low'],
  [REACTIVE, [], {}, 'low'],
  [REACTIVE, ['low', 'FAIL'], {}, 'medium'],
  [REACTIVE, ['low', 'FAIL', 'medium', 'FAIL'], { after: 'test-failure' }, 'high'],
  [REACTIVE, ['low'], { after: 'review-changes' }, 'high'],
  [REACTIVE, ['low', 'FAIL', 'medium', 'PASS'], {}, 'low'],
  [REACTIVE, ['high', 'FAIL'], { stage: 'Another' }, 'low'],
  [REACTIVE, ['low', 'FAIL'], { agent: 'loop-checker', after: 'test-failure' }, 'high'],
  [{ mode: 'Reactive', cap: 'high' }, ['high', 'FAIL'], {}, 'high'],
  [{ mode: 'adaptive' }, [], { complexity: 'high' }, 'low'],
])('under %j after %j, next-effort with %j is %s', async (policy, history, input, level) => {
  const { scratch, call, confirm } = setUp(policy)
  await confirm('installKit', { overwrite: false })
  const session = new Session(scratch, { at: '2026-12-20T10:00Z' })
  for (const step of history) {
    if (/PASS|FAIL/.test(step))
      session.helper({ type: 'loop-checker', report: `Stage: Dates\nVerdict: ${step}\nEffort: medium` })
    else session.helper({ type: 'loop-builder', callEffort: step, report: `Stage: Dates\nEffort: ${step}` })
  }
  expect((await call('nextEffort', { agent: 'loop-builder', stage: 'dates', ...input })).level).toBe(level)
})

test('a misspelt mode is an error, never the default', async () => {
  await expect(setUp({ mode: 'reactiv' }).call('nextEffort', { agent: 'a' })).rejects.toThrow('mode must be one of')
})
