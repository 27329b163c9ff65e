import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readRun } from '../../electron/engine/sources/worca/run.ts'
import { openEngine } from '../support/engine.ts'
import { FIXTURES, readJson, Scratch } from '../support/scratch.ts'

const ANSWERS = readJson(join(FIXTURES, 'worca', 'answers.json'))

function open(name) {
  const scratch = new Scratch()
  cpSync(join(FIXTURES, 'worca', name), scratch.project, { recursive: true })
  return { scratch, ...openEngine(scratch, { claudeDirs: [], worcaDirs: [scratch.project] }) }
}

test.each([
  ['adaptive-two-beads', ['worca-jump', 'worca-label']],
  ['reactive-capped', []],
  ['disabled-loop-exhausted', []],
])('%s is one stage, with the findings %j', async (name, kinds) => {
  const { costUsd, build, verify, result, escalations } = ANSWERS[name]
  const { call } = open(name)
  expect((await call('usage', { by: 'role' })).totals.costUsd).toBeCloseTo(costUsd, 5)
  expect((await call('rounds')).stages).toMatchObject([
    { result, build: { rounds: build }, verify: { rounds: verify } },
  ])
  expect((await call('escalations')).escalations).toMatchObject(escalations)
  const { findings, cells } = await call('audit')
  expect(findings.map(({ kind }) => kind).sort()).toEqual(kinds)
  expect(new Set(cells.map(({ status, ran }) => `${status} ${ran}`))).toEqual(new Set(['unrecorded null']))
})

test.each([
  ['approve', 0],
  ['request_changes', 2],
])('a review that lists two issues and answers %s has %d failures', (outcome, failures) => {
  const iterations = [{ agent: 'reviewer', started_at: '2026-12-20T10:00:00Z', outcome, output: { issues: [{}, {}] } }]
  const [thread] = readRun({ run_id: 'a', stages: { review: { iterations } } }, '/app', [])
  expect(thread.events).toMatchObject([{ data: { failures } }])
})

test("saving worca's policy changes only the keys that were edited", async () => {
  const { scratch, call } = open('reactive-capped')
  const file = join(scratch.project, '.claude', 'settings.json')
  const wanted = readJson(file)
  const [{ id, mode, agents }] = await call('policies', { project: scratch.project })
  const edit = {
    project: scratch.project,
    id,
    mode,
    cap: 'max',
    agents: agents.map((agent) => (agent.name === 'implementer' ? { ...agent, effort: 'xhigh' } : agent)),
  }
  await call('savePolicy', { ...edit, token: (await call('savePolicy', edit)).token })
  wanted.worca.effort.auto_cap = 'max'
  wanted.worca.agents.implementer.effort = 'xhigh'
  expect(readJson(file)).toEqual(wanted)
})
