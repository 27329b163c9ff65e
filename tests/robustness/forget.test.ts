import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { backUpInto } from '../../electron/engine/store/backups.ts'
import { run, runJson } from '../support/command-line.ts'
import { openEngine } from '../support/engine.ts'
import { agentFile, Session } from '../support/logs.ts'
import { Scratch } from '../support/scratch.ts'
import { filesHolding, requestsOf, totalsOf } from './harness.ts'

/** Two requests to forget, on 1 December, and one to keep. */
function twoProjects() {
  const scratch = new Scratch()
  scratch.write('code/client/.claude/agents/a.md', agentFile('client-checker', 'effort: high'), '2020-01-01')
  const session = new Session(scratch, { at: '2026-12-01T10:00Z', cwd: join(scratch.home, 'code', 'client') })
  session.helper({ description: 'Verify the ZEBRA merger', report: 'Verdict: FAIL\nRoot cause: ZEBRA is unsigned' })
  session.line({ type: 'ai-title', aiTitle: 'ZEBRA talks' })
  new Session(scratch, { at: '2026-12-05T10:00Z' }).reply()
  return { scratch, session, ...openEngine(scratch) }
}

async function readAgain({ workspace }) {
  workspace.db.connection.exec('UPDATE files SET parser = 0')
  await workspace.catchUp()
}

test.each([
  ['project', () => ({ project: 'client' })],
  ['session', ({ id }) => ({ session: id })],
  ['period', () => ({ until: '2026-12-02' })],
  ["project's period", () => ({ project: 'client', until: '2026-12-02' })],
])('a forgotten %s leaves the files, and stays out after a new reading and a merge', async (_, queryOf) => {
  const engine = twoProjects()
  const { scratch, session, call, workspace } = engine
  const backup = await call('backup', { file: join(scratch.root, 'before.db') })
  backUpInto(workspace.db.connection, scratch.dataDir, 'daily')
  const query = queryOf(session)
  expect(await call('forget', { query, confirmed: false })).toEqual({ requests: 2, sessions: 1, forgotten: false })
  expect(await requestsOf(call)).toBe(3)
  expect(filesHolding(scratch.dataDir, 'ZEBRA')).not.toEqual([])

  await call('forget', { query, confirmed: true })
  for (const step of [() => undefined, () => readAgain(engine), () => call('merge', backup)]) {
    await step()
    expect([await requestsOf(call), (await call('helpers')).count]).toEqual([1, 0])
    for (const text of ['ZEBRA', 'client-checker', session.cwd]) expect(filesHolding(scratch.dataDir, text)).toEqual([])
  }
})

test("forgetting part of a session takes that part's helpers, and keeps the others", async () => {
  const engine = twoProjects()
  const { scratch, session, call } = engine
  session.line({ type: 'ai-title', aiTitle: 'Talks' })
  session.at = Date.parse('2026-12-03')
  session.helper({ description: 'Build the form', report: 'Done.' })
  await call('forget', { query: { session: session.id, until: '2026-12-02' }, confirmed: true })
  await readAgain(engine)
  expect((await call('helpers')).helpers).toMatchObject([{ description: 'Build the form' }])
  expect([await requestsOf(call), filesHolding(scratch.dataDir, 'ZEBRA merger')]).toEqual([3, []])
})

test.each([
  ['original', 2],
  ['fork', 3],
])('forgetting the %s keeps only what the other made', async (which, left) => {
  const engine = twoProjects()
  const { scratch, session, call } = engine
  const fork = new Session(scratch, { at: '2026-12-02', cwd: session.cwd })
  const turns = readFileSync(session.path, 'utf8').replace(/.*ai-title.*\n/, '')
  writeFileSync(fork.path, turns.replaceAll(session.id, fork.id))
  fork.reply()
  await call('forget', { query: { session: which === 'fork' ? fork.id : session.id }, confirmed: true })
  await readAgain(engine)
  expect(await requestsOf(call)).toBe(left)
  expect(filesHolding(scratch.dataDir, 'ZEBRA').length > 0).toBe(which === 'fork')
})

test('forgetting from a date on does not swallow later work', async () => {
  const scratch = new Scratch()
  new Session(scratch, { at: Date.now() - 60_000 }).reply()
  const { call } = openEngine(scratch)
  await call('forget', { query: { since: '2020-01-01' }, confirmed: true })
  expect(await requestsOf(call)).toBe(0)
  new Session(scratch).reply()
  expect(await requestsOf(call)).toBe(1)
})

test('the command forgets nothing without a subject and a yes', async () => {
  const { scratch, call } = twoProjects()
  expect(await run(scratch, ['forget', '--yes'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Name what'),
  })
  await run(scratch, ['forget', '--project', 'client'])
  expect(await requestsOf(call)).toBe(3)
  expect(await runJson(scratch, ['forget', '--project', 'client', '--yes'])).toMatchObject({ forgotten: true })
  expect(await requestsOf(call)).toBe(1)
})

test.each(['period', "session's period"])('a forgotten %s does not come back as unlogged cost', async (what) => {
  const engine = twoProjects()
  const { session, call } = engine
  session.at = Date.parse('2026-12-03')
  session.reply()
  const modelUsage = { 'claude-opus-5-6': { inputTokens: 3000, outputTokens: 3000 } }
  session.line({ type: 'cost-state', startTime: Date.parse('2026-12-01'), modelUsage })
  expect((await totalsOf(call)).unloggedCostUsd).toBe(0)
  const query = { until: '2026-12-02', session: what === 'period' ? undefined : session.id }
  await call('forget', { query, confirmed: true })
  expect(await totalsOf(call)).toMatchObject({ requests: 2, unloggedCostUsd: null })
  await readAgain(engine)
  expect(await totalsOf(call)).toMatchObject({ requests: 2, unloggedCostUsd: null })
})

test("forgetting one project keeps the proof of another's configuration", async () => {
  const { scratch, call } = twoProjects()
  scratch.write('code/.claude/agents/shared.md', agentFile('shared', 'effort: high'), '2020-01-01')
  scratch.write('code/mailer/README', '')
  new Session(scratch, { at: '2026-12-06' }).helper({ type: 'shared', ran: 'low', report: 'Done.' })
  await call('status')
  scratch.write('code/.claude/agents/shared.md', agentFile('shared', 'effort: low'))
  await call('forget', { query: { project: 'client' }, confirmed: true })
  expect((await call('helpers')).helpers).toMatchObject([{ effort: { status: 'overridden' } }])
})
