import { expect, test } from 'vitest'
import { openEngine } from '../support/engine.ts'
import { Session } from '../support/logs.ts'
import { Scratch } from '../support/scratch.ts'

function loop(types = ['effort-builder', 'effort-verifier']) {
  const scratch = new Scratch()
  const session = new Session(scratch, { at: '2026-12-20T10:00Z' })
  const { call } = openEngine(scratch)
  return {
    scratch,
    session,
    call,
    build: (options = {}) =>
      session.helper({ type: types[0], description: 'Build dates', ran: 'low', report: 'Done.', ...options }),
    check: (report, ran = 'high') => session.helper({ type: types[1], description: 'Verify dates', ran, report }),
    shell: (command, ...result) => session.tool('Bash', { command }, ...result),
    flags: async () => {
      const { breaches, warnings } = await call('rounds')
      return [...breaches, ...warnings].map(({ rule }) => rule)
    },
  }
}

function resume(helper, message, report) {
  helper.say(message, { origin: { kind: 'coordinator' } })
  helper.reply(report)
}

function readWhileBuilding(build, file_path) {
  const builder = build({ report: undefined })
  builder.tool('Read', { file_path })
  builder.reply('Done.')
}

const BROKEN = [
  ['checker-reused', ({ check }) => resume(check('FAIL'), 'Check it again.', 'PASS')],
  ['builder-checked', ({ build }) => resume(build({ ran: 'high' }), 'Verify your work.', 'PASS')],
  ['builder-read-holdout', ({ build, scratch }) => readWhileBuilding(build, `${scratch.project}/memory/holdout.md`)],
  [
    'shipped-unverified',
    ({ build, check, shell }) => [build(), check('FAIL'), shell('git push'), shell('gh pr create')],
  ],
  ['shipped-unverified', ({ build, check, shell }) => [build(), check('PASS'), build(), shell('gh pr merge 4')]],
  ['shipped-unverified', ({ build, shell }) => [build(), shell(`bash -lc "cd app && git push"`)]],
  ['stall', ({ build, check }) => [1, 2, 3, 4].map(() => [build(), check('FAIL')])],
  ['weak-pass', ({ build, check }) => [build(), check('PASS', 'medium')]],
  ['weak-pass', ({ build, check }) => [build(), check('PASS', null)]],
]

test.each(BROKEN)('%s is flagged once in a loop', async (rule, act) => {
  const tools = loop()
  act(tools)
  expect(await tools.flags()).toEqual([rule])
})

test.each(BROKEN)('%s is flagged in other work only once the project is marked', async (rule, act) => {
  const tools = loop(['coder', 'reviewer'])
  act(tools)
  expect(await tools.flags()).toEqual([])
  await tools.call('setPreference', { kind: 'loopProject', key: tools.scratch.project, value: true })
  expect(await tools.flags()).toEqual([rule])
})

test.each([
  ['a push after a PASS', ({ build, check, shell }) => [build(), check('PASS'), shell('git push')]],
  ['a local commit and merge', ({ build, shell }) => [build(), shell('git commit -m "git push" && git merge x')]],
  ['a push that is only quoted', ({ build, shell }) => [build(), shell(`echo "try: sh -c 'git push'"`)]],
  ['a push that failed', ({ build, shell }) => [build(), shell('git push', 'rejected', true)]],
  ['a builder resumed to fix', ({ build }) => resume(build(), 'Fix the leap day.', 'Done.')],
  ['a checker asked to finish', ({ check }) => resume(check('I ran out of turns.'), 'Carry on.', 'PASS')],
  [
    'a checker asked what its verdict meant',
    ({ check }) => resume(check('FAIL'), 'Which case was that?', 'The leap day.'),
  ],
  ['a read of a file with a like name', ({ build }) => readWhileBuilding(build, '/app/inmemory/holdout.md')],
  [
    'two FAILs, a PASS and a FAIL',
    ({ build, check }) => ['FAIL', 'FAIL', 'PASS', 'FAIL'].map((said) => [build(), check(said)]),
  ],
])('%s breaks no rule', async (_, act) => {
  const tools = loop()
  act(tools)
  expect(await tools.flags()).toEqual([])
})

test('only a higher build after a FAIL is an escalation', async () => {
  const { build, check, call } = loop()
  build()
  build({ ran: 'medium' })
  check('Root cause: leap days\nVerdict: FAIL')
  const { agentId } = build({ ran: 'xhigh', usage: { output_tokens: 2000 } })
  check('FAIL')
  build({ ran: 'high' })
  check('PASS')
  const { escalations, tracks } = await call('escalations')
  expect(escalations).toMatchObject([
    {
      helperId: agentId,
      from: 'medium',
      to: 'xhigh',
      rungs: 2,
      trigger: 'failed-check',
      reason: 'leap days',
      nextVerdict: 'fail',
      costChangeUsd: expect.closeTo(0.02),
    },
  ])
  expect(tracks[0].steps.map(({ kind }) => kind)).toEqual(['up', 'down'])
})

test.each([
  [{ effort: 'high' }, [{ trigger: 'manual', helperId: null, from: 'medium', to: 'high' }]],
  [{ effort: 'high', attributionSkill: 'review' }, []],
  [{ effort: 'high', model: 'claude-sonnet-5' }, []],
  [{ effort: 'low' }, []],
])('the main thread moving to %j', async (next, escalations) => {
  const { session, call } = loop()
  session.reply()
  session.reply('Done.', next)
  expect((await call('escalations')).escalations).toMatchObject(escalations)
})
