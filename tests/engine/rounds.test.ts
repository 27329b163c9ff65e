import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { openEngine } from '../support/engine.ts'
import { Session } from '../support/logs.ts'
import { Scratch } from '../support/scratch.ts'

/** Each step is "description" or "description=VERDICT". */
function play(steps) {
  const scratch = new Scratch()
  const session = new Session(scratch, { at: '2026-12-20T10:00Z' })
  const threads = steps.map((step) => {
    const [description, verdict] = step.split('=')
    return session.helper({ description, report: verdict ? `Verdict: ${verdict}` : 'Done.' })
  })
  const { call } = openEngine(scratch)
  const shape = async () =>
    (await call('rounds')).stages.map(
      ({ result, rounds }) =>
        `${rounds.map(({ helperId }) => threads.findIndex(({ agentId }) => agentId === helperId)).join('')} ${result}`,
    )
  return { scratch, session, threads, call, shape }
}

test.each([
  [
    'a PASS closes a stage',
    ['Build dates', 'Verify round 1=FAIL', 'Fix dates', 'Verify round 2=PASS', 'Build mail'],
    ['0123 passed', '4 unchecked'],
  ],
  [
    'labels group when interleaved',
    [
      'Implement Task 1: dates',
      'Implement Task 2: mail',
      'Review Task 1=FAIL',
      'Review Task 2=PASS',
      'Fix Task 1',
      'Re-review Task 1 fix round 1=PASS',
    ],
    ['0245 passed', '13 passed'],
  ],
  [
    'a label reused for other work starts again',
    ['Implement Task 1: dates', 'Review Task 1=FAIL', 'Implement Task 1: billing export'],
    ['01 failing', '2 unchecked'],
  ],
  [
    'a label starts again after its PASS',
    ['Build phase 2', 'Check phase 2=PASS', 'Build phase 2'],
    ['01 passed', '2 unchecked'],
  ],
  [
    'a check of another topic takes the latest builds',
    ['Build dates', 'Verify dates=FAIL', 'Build mail', 'Verify mail=PASS'],
    ['01 failing', '23 passed'],
  ],
  [
    'an unlabelled round joins the open stage',
    ['Implement Task 1: dates', 'Review Task 1=FAIL', 'Fix review findings', 'Verify again=PASS'],
    ['0123 passed'],
  ],
  ['a check with no verdict is a review', ['Build dates', 'Review code changes'], ['01 reviewed']],
  ['other roles make no rounds', ['Find callers', 'Review the plan=FAIL', 'Build dates=PASS'], ['2 unchecked']],
  [
    'a passed stage does not reopen an abandoned one',
    ['Build dates', 'Verify dates=FAIL', 'Build mail', 'Verify mail=PASS', 'Build export'],
    ['01 failing', '23 passed', '4 unchecked'],
  ],
  [
    'new work does not join a failing labelled stage that was left',
    [
      'Implement Task 1: dates',
      'Review Task 1=FAIL',
      'Implement Task 2: mail',
      'Review Task 2=PASS',
      'Build billing export',
      'Verify billing export=PASS',
    ],
    ['01 failing', '23 passed', '45 passed'],
  ],
])('%s', async (_, steps, stages) => {
  expect(await play(steps).shape()).toEqual(stages)
})

test('of checks that run together, any FAIL wins', async () => {
  const { session, call } = play(['Build dates'])
  const checks = ['Review security', 'Review style'].map((description) => session.helper({ description }))
  checks[0].reply('FAIL')
  checks[1].reply('PASS')
  expect((await call('rounds')).stages).toMatchObject([{ result: 'failing', verify: { rounds: 2 } }])
})

describe('corrections', () => {
  const STEPS = ['Build dates', 'Verify dates=FAIL', 'Fix dates', 'Verify dates=PASS', 'Build mail']
  const before = ['0123 passed', '4 unchecked']

  test.each([
    ['role', (ids) => ({ kind: 'role', key: ids[4], value: 'explore' }), ['0123 passed']],
    ['verdict', (ids) => ({ kind: 'verdict', key: ids[3], value: 'fail' }), ['01234 failing']],
    [
      'move',
      (ids) => ({ kind: 'regroup', key: 'a', value: { action: 'move', round: ids[2], into: ids[4] } }),
      ['013 passed', '24 unchecked'],
    ],
    [
      'split',
      (ids) => ({ kind: 'regroup', key: 'a', value: { action: 'split', round: ids[2] } }),
      ['01 failing', '23 passed', '4 unchecked'],
    ],
    [
      'merge',
      (ids) => ({ kind: 'regroup', key: 'a', value: { action: 'merge', round: ids[4], into: ids[0] } }),
      ['01234 passed'],
    ],
    [
      'role rule',
      () => ({ kind: 'roleRule', key: 'a', value: { field: 'description', pattern: 'MAIL', role: 'verify' } }),
      ['0123 passed', '4 reviewed'],
    ],
  ])('a %s survives a re-read and can be undone', async (_, editOf, after) => {
    const { call, shape, threads } = play(STEPS)
    const ids = (await call('rounds')).stages.flatMap(({ rounds }) => rounds.map(({ id }) => id))
    const undo = await call('setPreference', editOf(ids))
    expect(await shape()).toEqual(after)
    threads.forEach(rewrite)
    expect(await shape()).toEqual(after)
    await call('setPreference', undo)
    expect(await shape()).toEqual(before)
  })

  test('a name and a superseded mark outlive the logs, and can be undone', async () => {
    const { call, scratch } = play(STEPS)
    const first = async () => (await call('rounds')).stages[0]
    const { id: key } = await first()
    const undos = [
      await call('setPreference', { kind: 'stageName', key, value: 'Calendar' }),
      await call('setPreference', { kind: 'superseded', key, value: true }),
    ]
    rmSync(join(scratch.claudeDir, 'projects'), { recursive: true })
    expect(await first()).toMatchObject({ name: 'Calendar', supersededAt: key })
    for (const undo of undos) await call('setPreference', undo)
    expect(await first()).toMatchObject({ name: 'Dates', supersededAt: null })
  })
})

/** A new first line makes the file another one, which is read from its start. */
function rewrite({ path }) {
  const text = readFileSync(path, 'utf8')
  rmSync(path)
  writeFileSync(path, `{"type":"mode"}\n${text}`)
}
