import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as pause } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { run } from '../support/command-line.ts'
import { agentFile, Session } from '../support/logs.ts'
import { Scratch } from '../support/scratch.ts'
import { backdate, eventually, requestsOf, startService } from './harness.ts'

/** Lets the watchers start, so that what follows is not found by the look that they take when ready. */
async function startWatching(scratch, options = {}) {
  const live = await startService(scratch, options)
  await pause(500)
  return live
}

const alertsIn = (events) => events.filter(({ type }) => type === 'alert').map(({ alert }) => alert.kind)
const statusLine = (scratch, used) =>
  run(scratch, ['statusline'], {
    input: JSON.stringify({
      session_id: 's',
      rate_limits: { five_hour: { used_percentage: used, resets_at: Math.floor(Date.now() / 3.6e6) * 3600 + 7200 } },
    }),
  })

test('appended lines show, however closely they follow each other', async () => {
  const scratch = new Scratch()
  const session = new Session(scratch)
  const { call, events } = await startWatching(scratch)
  events.length = 0
  for (const [round, gapMs] of [0, 25, 35, 45].entries()) {
    session.reply()
    await pause(gapMs)
    session.reply()
    await eventually(() => requestsOf(call)).toBe(2 * round + 2)
    await pause(300)
  }
  expect(events).toContainEqual({ type: 'changed' })
})

test('a new session in a new project shows, and so does its helper as it works', async () => {
  const scratch = new Scratch()
  new Session(scratch).reply()
  const { call } = await startWatching(scratch)
  const session = new Session(scratch, { cwd: join(scratch.home, 'other') })
  const helper = session.helper({ description: 'Verify the parser' })
  await eventually(async () => (await call('helpers')).helpers).toMatchObject([{ description: 'Verify the parser' }])
  await pause(400)
  helper.reply('PASS')
  await eventually(async () => (await call('helpers')).helpers).toMatchObject([{ verdict: 'pass' }])
  expect(await requestsOf(call)).toBe(3)
})

test.each(['the watcher', 'a full pass'])('a helper is followed in a dormant session that %s woke', async (waker) => {
  const scratch = new Scratch()
  const session = new Session(scratch)
  session.helper({ report: 'Done.' })
  backdate(scratch.claudeDir, '2020-01-01')
  const { call, service } = await startWatching(scratch)
  if (waker === 'a full pass') {
    // Inside the dormant folder, which the watcher does not see.
    const now = join(session.folder, session.id, 'subagents', 'agent-a1.jsonl')
    writeFileSync(now, '\n')
    service.wake()
    await pause(400)
  }
  const helper = session.helper()
  await eventually(async () => (await call('helpers')).count).toBe(2)
  await pause(400)
  helper.reply('PASS')
  await eventually(() => requestsOf(call)).toBe(4)
})

test('a Claude folder that appears later is read, and then followed', async () => {
  const scratch = new Scratch()
  const { call } = await startWatching(scratch)
  expect((await call('status')).problems).toEqual([expect.stringContaining(scratch.claudeDir)])
  const session = new Session(scratch)
  session.reply()
  await eventually(() => requestsOf(call)).toBe(1)
  session.reply()
  await eventually(() => requestsOf(call)).toBe(2)
  expect((await call('status')).problems).toEqual([])
})

test('an edited agent file still proves what it said before the edit', async () => {
  const scratch = new Scratch()
  mkdirSync(scratch.project, { recursive: true })
  const path = scratch.write(
    'code/mailer/.claude/agents/checker.md',
    agentFile('checker', 'effort: high'),
    '2020-01-01',
  )
  const session = new Session(scratch)
  const { call } = await startWatching(scratch)
  session.helper({ type: 'checker', ran: 'low', report: 'PASS' })
  await pause(400)
  writeFileSync(path, agentFile('checker', 'effort: low'))
  await pause(400)
  session.helper({ type: 'checker', ran: 'low', report: 'PASS' })
  await eventually(async () => (await call('helpers')).helpers.map(({ effort }) => effort)).toMatchObject([
    { configured: 'high', status: 'overridden' },
    { configured: 'low', status: 'applied' },
  ])
})

test('status line readings show, from the first one on, and a threshold alerts once', async () => {
  const scratch = new Scratch()
  const { call, events } = await startWatching(scratch)
  for (const used of [91, 92]) {
    await statusLine(scratch, used)
    await eventually(async () => (await call('plan')).windows).toMatchObject([{ usedPercent: used }])
    await eventually(() => alertsIn(events)).toEqual(['threshold'])
  }
  await pause(1500)
  expect(alertsIn(events)).toEqual(['threshold'])
})

test('the first worca run of a project shows, and so does its progress', async () => {
  const scratch = new Scratch()
  mkdirSync(scratch.project, { recursive: true })
  const { call } = await startWatching(scratch, { worcaDirs: [scratch.project] })
  const status = (iterations) =>
    JSON.stringify({
      run_id: 'r1',
      stages: {
        implement: {
          iterations: Array.from({ length: iterations }, () => ({
            agent: 'implementer',
            started_at: '2026-12-01T10:00:00Z',
            cost_usd: 1.5,
          })),
        },
      },
    })
  const path = scratch.write('code/mailer/.worca/runs/r1/status.json', status(1))
  await eventually(() => requestsOf(call)).toBe(1)
  await pause(400)
  writeFileSync(path, status(2))
  await eventually(async () => (await call('usage', { by: 'day' })).totals.costUsd).toBe(3)
})

test('a finding alerts once, across a restart, and never for old history', async () => {
  const scratch = new Scratch()
  mkdirSync(scratch.project, { recursive: true })
  scratch.write('code/mailer/.claude/agents/old.md', agentFile('old', 'effort: high'), '2020-01-01')
  new Session(scratch, { at: Date.now() - 86_400_000 }).helper({ type: 'old', ran: 'low', report: 'Done.' })
  const first = await startService(scratch)
  expect((await first.call('audit')).findings).not.toEqual([])
  await pause(1500)
  expect(alertsIn(first.events)).toEqual([])

  new Session(scratch).helper({ type: 'old', ran: 'low', report: 'Done.' })
  await eventually(() => alertsIn(first.events)).toEqual(['finding'])
  await first.service.stop()
  const second = await startService(scratch)
  await pause(1500)
  expect([alertsIn(first.events), alertsIn(second.events)]).toEqual([['finding'], []])
})

test('a loop of links does not stop the watcher', async () => {
  const scratch = new Scratch()
  const session = new Session(scratch)
  session.helper({ report: 'Done.' })
  symlinkSync(session.folder, join(session.folder, session.id, 'up'), 'junction')
  symlinkSync('self', join(session.folder, 'self'))
  const { call } = await startWatching(scratch)
  session.reply()
  await eventually(() => requestsOf(call)).toBe(3)
  expect(await call('status')).toMatchObject({ problems: [], sources: [{ files: 3 }] })
})

test('a folder added under Settings is read at once', async () => {
  const [scratch, other] = [new Scratch(), new Scratch()]
  new Session(other).reply()
  const { call } = await startService(scratch)
  await call('setPreference', { kind: 'claudeFolder', key: other.claudeDir, value: true })
  await eventually(() => requestsOf(call)).toBe(1)
})
