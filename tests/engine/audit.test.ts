import { execFileSync } from 'node:child_process'
import { mkdirSync, renameSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as pause } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { RELOAD_MS } from '../../electron/engine/analysis/audit/judge.ts'
import { openEngine } from '../support/engine.ts'
import { agentFile, Session } from '../support/logs.ts'
import { Scratch } from '../support/scratch.ts'

const [LONG_AGO, START] = ['2026-12-01', '2026-12-20T10:00Z']
const AGENT = 'code/mailer/.claude/agents/checker.md'

function setUp({ key = 'effort: high', settings = undefined, session: options = {} } = {}) {
  const scratch = new Scratch()
  const define = (line, at) => scratch.write(AGENT, agentFile('checker', line), at)
  define(key, LONG_AGO)
  if (settings) scratch.write('code/mailer/.claude/settings.json', settings, LONG_AGO)
  const session = new Session(scratch, { at: START, ...options })
  const launch = (helper = {}) => session.helper({ type: 'checker', report: 'PASS', ...helper })
  const { call } = openEngine(scratch)
  const efforts = async () => (await call('helpers')).helpers.map(({ effort }) => effort)
  const findings = async () => (await call('audit')).findings
  return { scratch, session, define, launch, call, efforts, findings }
}

const VARIABLE = { env: { CLAUDE_CODE_EFFORT_LEVEL: 'low' } }

test.each([
  [{ status: 'applied', configuredBy: 'definition' }, null, {}, { ran: 'high' }],
  [{ status: 'applied', configuredBy: 'call' }, null, { key: 'effort: hgih' }, { callEffort: 'max' }],
  [{ status: 'inherited', configured: 'medium' }, null, { key: 'model: opus' }, {}],
  [{ status: 'unsure' }, null, {}, { type: 'from-elsewhere' }],
  [{ status: 'unrecorded' }, null, { session: { version: '2.1.150' } }, { ran: null }],
  [{ status: 'unrecorded' }, null, {}, { report: undefined }],
  [{ status: 'misconfigured' }, 'misconfigured', { key: 'effort: hgih' }, {}],
  [{ status: 'misconfigured' }, 'misconfigured', { key: 'effortLevel: high' }, {}],
  [{ status: 'unsupported' }, 'unsupported', {}, { model: 'claude-haiku-4-5', ran: null }],
  [{ status: 'clamped' }, 'clamped', { key: 'effort: xhigh' }, { model: 'claude-opus-4-6', ran: 'high' }],
  [
    { status: 'overridden', cause: 'cap', causeCertain: true },
    'cap',
    { settings: { maxEffortLevel: 'low' } },
    { ran: 'low' },
  ],
  [{ status: 'overridden', cause: 'fork' }, 'fork', {}, { type: 'fork', callEffort: 'max', ran: 'medium' }],
  [
    { status: 'overridden', cause: 'client' },
    'client',
    { session: { version: '2.1.242' } },
    { callEffort: 'max', ran: 'high' },
  ],
  [
    { status: 'overridden', cause: 'client' },
    'client',
    { key: 'effort: low', session: { version: '2.1.212' } },
    { model: 'claude-opus-4-8', ran: 'high' },
  ],
  [
    { status: 'overridden', cause: 'environment', causeCertain: true },
    'environment',
    { settings: VARIABLE },
    { ran: 'low' },
  ],
  [{ status: 'overridden', cause: 'environment', causeCertain: false }, 'environment', {}, { ran: 'medium' }],
  [{ status: 'overridden', cause: null }, 'unexplained', {}, { ran: 'low' }],
  [
    { claim: 'contradicted', claimMatchesConfigured: false },
    'contradicted',
    {},
    { ran: 'high', report: 'Effort: max' },
  ],
  [{ claim: 'confirmed', claimMatchesConfigured: true }, null, {}, { ran: 'high', report: 'Effort: high' }],
  [{ claim: 'vague', claimed: null }, null, {}, { ran: 'high', report: 'Effort: medium-high' }],
  [{ claim: 'vague' }, null, {}, { type: 'Plan', report: 'Split the module.\n**Effort:** Low' }],
  [{ claim: 'contradicted' }, 'contradicted', {}, { type: 'Plan', report: 'I ran at low effort.' }],
  [{ claim: 'unconfirmed' }, null, { session: { version: '2.1.150' } }, { ran: null, report: 'Effort: max' }],
])('%j raises %s', async (effort, kind, setup, helper) => {
  const { launch, efforts, findings } = setUp(setup)
  launch(helper)
  launch(helper)
  expect(await efforts()).toMatchObject([effort, effort])
  expect(await findings()).toMatchObject(kind ? [{ kind, helperCount: 2, costUsd: expect.any(Number) }] : [])
})

test.each([
  ['03-edited-frontmatter', ['stale-definition']],
  ['03-edited-frontmatter-interactive', []],
  ['03-env-vs-effort-command', ['effort-command', 'environment']],
])('the recording %s raises %j', async (name, kinds) => {
  const scratch = new Scratch()
  scratch.unpack(name)
  const { findings } = await openEngine(scratch).call('audit')
  expect(
    findings
      .map(({ kind }) => kind)
      .filter((kind) => kind !== 'contradicted')
      .sort(),
  ).toEqual(kinds)
})

test('a finding names the line to change', async () => {
  const { launch, findings, scratch } = setUp({ settings: { model: 'opus', maxEffortLevel: 'low' } })
  launch({ ran: 'low' })
  expect(await findings()).toMatchObject([{ file: { path: expect.stringContaining(scratch.project), line: 3 } }])
})

test.each([
  ['medium', 'problem'],
  ['high', 'notice'],
])('a general checker on %s in place of one that did not load is a %s', async (ran, severity) => {
  const { scratch, session, launch, findings } = setUp()
  scratch.write('.claude/skills/loop/SKILL.md', agentFile('loop'), LONG_AGO)
  scratch.write('.claude/skills/loop/agents/effort-verifier.md', agentFile('effort-verifier', 'effort: high'), LONG_AGO)
  session.tool(
    'Agent',
    { subagent_type: 'effort-verifier', description: 'Verify dates' },
    "Agent type 'effort-verifier' not found.",
    true,
  )
  launch({ type: 'general-purpose', description: 'Verify dates', ran })
  expect(await findings()).toMatchObject([
    { kind: 'stand-in', severity, helperCount: 1, fix: expect.stringContaining('Copy') },
  ])
})

test.each([
  ['medium', [{ kind: 'main-agent', severity: 'notice' }]],
  ['high', []],
])('a main thread started with --agent that runs at %s', async (effort, expected) => {
  const { session, findings } = setUp({ session: { effort } })
  session.line({ type: 'agent-setting', agentSetting: 'checker' })
  session.reply()
  expect(await findings()).toMatchObject(expected)
})

test('a dismissed finding comes back with a new occurrence', async () => {
  const { launch, findings, call } = setUp({ key: 'effort: hgih' })
  launch()
  const [{ id, lastAt }] = await findings()
  await call('setPreference', { kind: 'dismissal', key: id, value: lastAt })
  expect(await findings()).toMatchObject([{ dismissed: true }])
  launch()
  expect(await findings()).toMatchObject([{ id, dismissed: false, helperCount: 2 }])
})

describe('no helper is accused when its definition is', () => {
  const expectStatuses = async ({ efforts, findings }, statuses) => {
    expect((await efforts()).map(({ status }) => status)).toEqual(statuses)
    expect(await findings()).toEqual([])
  }

  test('edited between two launches', async () => {
    const tools = setUp()
    tools.launch({ ran: 'high' })
    tools.define('effort: low', '2026-12-20T10:30Z')
    tools.session.at = Date.parse('2026-12-20T11:00Z')
    tools.launch({ ran: 'low' })
    await expectStatuses(tools, ['unsure', 'applied'])
  })

  test('edited twice while nothing watched', async () => {
    const tools = setUp({ session: { at: undefined } })
    await tools.call('status')
    await pause(20)
    tools.define('effort: low', undefined)
    tools.launch({ ran: 'low' })
    await pause(20)
    tools.define('effort: high', undefined)
    await expectStatuses(tools, ['unsure'])
  })

  test('edited, run and only then committed', async () => {
    const tools = setUp()
    const { project: cwd, env } = tools.scratch
    const git = (date, ...args) =>
      execFileSync('git', ['-c', 'user.name=dev', '-c', 'user.email=dev@example.com', ...args], {
        cwd,
        env: { ...env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
      })
    const commit = (line, date) => [tools.define(line, date), git(date, 'add', '.'), git(date, 'commit', '-qm', line)]
    git('', 'init', '-q')
    commit('effort: high', '2026-12-01T00:00:00Z')
    for (const ran of ['high', 'low', 'xhigh']) tools.launch({ ran })
    commit('effort: low', '2026-12-21T00:00:00Z')
    commit('effort: max', '2026-12-22T00:00:00Z')
    await expectStatuses(tools, ['applied', 'applied', 'unsure'])
  })
})

describe('an older agent file', () => {
  /** The file is written, a helper runs at `ran`, and only then does `place` bring the file to the project. */
  async function statusAfter(place, ran) {
    const scratch = new Scratch()
    const to = join(scratch.home, AGENT)
    mkdirSync(join(scratch.project, '.claude'), { recursive: true })
    const from = scratch.write('drafts/checker.md', agentFile('checker', 'effort: high'))
    await pause(RELOAD_MS + 50)
    new Session(scratch).helper({ type: 'checker', ran, report: 'PASS' })
    await pause(50)
    place(from, to)
    return (await openEngine(scratch).call('helpers')).helpers[0].effort.status
  }
  const inNewFolder = (act) => (from, to) => [mkdirSync(dirname(to)), act(from, to)]

  test.each([
    ['moved', inNewFolder(renameSync)],
    ['linked', inNewFolder(symlinkSync)],
    ['moved with its folder', (from, to) => renameSync(dirname(from), dirname(to))],
    ['linked with its folder', (from, to) => symlinkSync(dirname(from), dirname(to), 'junction')],
  ])('%s into place after a launch can clear the helper, and cannot accuse it', async (_, place) => {
    expect(await Promise.all(['high', 'low'].map((ran) => statusAfter(place, ran)))).toEqual(['applied', 'unsure'])
  })
})

test('an agent file still proves a launch after another is put beside it', async () => {
  const { scratch, launch, efforts } = setUp()
  launch({ ran: 'low' })
  await pause(20)
  scratch.write('code/mailer/.claude/agents/other.md', agentFile('other'))
  expect(await efforts()).toMatchObject([{ status: 'overridden' }])
})

test("a mapped path finds the definitions of another machine's project", async () => {
  const { scratch, launch, call, efforts } = setUp({ session: { cwd: 'Q:\\work\\mailer' } })
  scratch.write('.claude/agents/checker.md', agentFile('checker', 'effort: low'), LONG_AGO)
  launch({ ran: 'high' })
  expect(await efforts()).toMatchObject([{ status: 'unsure' }])
  await call('setPreference', { kind: 'pathMap', key: 'Q:\\work\\mailer', value: scratch.project })
  expect(await efforts()).toMatchObject([{ status: 'applied' }])
})

test('Running now lists a working helper until its process dies', async () => {
  const { scratch, session, launch, call } = setUp({ session: { at: undefined } })
  launch()
  launch({ ran: 'high', report: undefined }).tool('Bash', { command: 'npm test' }, null)
  const listAs = (pid) => scratch.write('.claude/sessions/1.json', { pid, sessionId: session.id })
  listAs(process.pid)
  expect(await call('running')).toMatchObject([{ level: 'high', helper: { costUsd: expect.closeTo(0.024, 5) } }])
  listAs(Number(execFileSync(process.execPath, ['-p', 'String(process.pid)'], { env: scratch.env })))
  expect(await call('running')).toEqual([])
})
