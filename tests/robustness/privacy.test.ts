import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { run } from '../support/command-line.ts'
import { openEngine } from '../support/engine.ts'
import { agentFile, Session } from '../support/logs.ts'
import { BIN, IS_POSIX, ROOT, Scratch } from '../support/scratch.ts'
import { databaseOf, eventually, filesHolding, filesUnder } from './harness.ts'

/** Every secret starts with PLANTED. */
function plantedHome() {
  const scratch = new Scratch()
  scratch.write('.claude/.credentials.json', { token: 'PLANTED-credential' })
  scratch.write('.claude/settings.json', { effortLevel: 'low', env: { ANTHROPIC_API_KEY: 'PLANTED-key' } })
  scratch.write('code/mailer/.claude/settings.local.json', '{"env": {"KEY": PLANTED-broken}}')
  scratch.write(
    'code/mailer/.claude/agents/checker.md',
    `${agentFile('checker', 'effort: high')}PLANTED-body`,
    '2020-01-01',
  )
  const session = new Session(scratch)
  session.say('PLANTED-prompt')
  session.reply([
    { type: 'thinking', thinking: 'PLANTED-thought' },
    { type: 'text', text: 'PLANTED-reply' },
  ])
  session.tool('Bash', { command: 'TOKEN=PLANTED-command git push' }, 'PLANTED-output')
  session.tool('Workflow', { script: 'agent("PLANTED-script", { label: "Check" })' }, 'PLANTED-error', true)
  const helper = session.helper({ type: 'checker', description: 'Verify calendar', prompt: 'Review PLANTED-brief' })
  helper.tool('Write', { file_path: 'a.ts', content: 'PLANTED-code' })
  helper.tool('Read', { file_path: 'a.ts' }, 'PLANTED-file')
  helper.tool('Bash', { command: 'cat holdout.md | grep PLANTED-pattern' }, 'PLANTED-output')
  helper.reply('I saw PLANTED-prose.\n\n```\nPLANTED-block\n```\n\nVerdict: FAIL')
  helper.tool('Bash', { command: 'git push https://PLANTED-open-call' }, null)
  session.line({ type: 'assistant', message: 'PLANTED-bad-line' })
  const observed = join(scratch.root, 'observed.txt')
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, 'observe.cjs'))}`,
    OBSERVED_FILE: observed,
  }
  const seen = (kind) =>
    [...new Set(readFileSync(observed, 'utf8').split('\n'))].filter((line) => line.startsWith(kind))
  return { scratch, session, env, seen }
}

/** Holds the database open, and from another process: reading its bytes in this one would release the locks. */
async function keepJournal(scratch) {
  openEngine(scratch).workspace.close()
  const script = `globalThis.held = require('better-sqlite3')(process.argv[1]); console.log(held.pragma('user_version')); process.stdin.resume()`
  const holder = spawn(process.execPath, ['-e', script, databaseOf(scratch)], { cwd: ROOT, env: scratch.env })
  onTestFinished(() => void holder.kill())
  await once(holder.stdout, 'data')
}

const SCREEN = `> PLANTED-screen
  Background
    Shells
  ❯ ● curl PLANTED-shell        running
    Background agents
    ● Verify calendar           running · Opus 5.6 (high)
`

test('no command lets a secret out, opens the credentials or reaches the network', async () => {
  const { scratch, session, env, seen } = plantedHome()
  await keepJournal(scratch)
  const payload = JSON.stringify({
    session_id: session.id,
    last_prompt: 'PLANTED-payload',
    rate_limits: { five_hour: { used_percentage: 5, resets_at: Math.round(Date.now() / 1000) + 60 } },
  })
  const backup = join(scratch.dataDir, 'copy.db')
  const commands = `statusline, usage, helpers --json, rounds, escalations, audit, tasks - --json, plan, budget, doctor,
    connect --yes, disconnect --yes, init --yes, next-effort --agent checker, requests, requests --format jsonl, export --format md,
    export --format html, export --format csv, export --format json`
    .split(/,\s+/)
    .map((line) => line.split(' '))
  const printed = {}
  for (const args of [
    ...commands,
    ['backup', backup],
    ['merge', backup],
    ['forget', '--until', '2020-01-01', '--yes'],
  ]) {
    const input = { statusline: payload, tasks: SCREEN }[args[0]]
    const { stdout, stderr, code } = await run(scratch, args, { env, input, cwd: scratch.project })
    expect(code, `${args[0]}: ${stderr}`).toBeLessThan(2)
    expect(stdout + stderr).not.toContain('PLANTED')
    // A settings file is backed up whole before it is changed.
    expect(filesHolding(scratch.dataDir, 'PLANTED').filter((path) => !path.endsWith('-settings.json'))).toEqual([])
    printed[args[0]] = stdout
    // The search above can fail: it sees into the journal.
    if (args[0] === 'tasks')
      expect(filesHolding(scratch.dataDir, 'Verify calendar')).toContain(`${databaseOf(scratch)}-wal`)
  }
  expect(JSON.parse(printed.tasks).rows).toMatchObject([{ shown: 'high', ran: 'medium' }])
  expect(filesHolding(scratch.dataDir, 'five_hour')).toContain(join(scratch.dataDir, 'status-line.jsonl'))
  for (const path of filesUnder(scratch.dataDir).filter((file) => /\.(db|jsonl?)(-|$)/.test(file)))
    if (IS_POSIX) expect([path, statSync(path).mode & 0o777]).toEqual([path, 0o600])
  expect(seen('file')).toContain(`file ${session.path}`)
  expect([seen('network'), seen('file').filter((line) => line.includes('credentials'))]).toEqual([[], []])
})

test('the server keeps secrets too, and names no address but loopback', async () => {
  const { scratch, session, env, seen } = plantedHome()
  const child = spawn(process.execPath, [BIN, 'serve', '--no-browser', '--json'], { env: { ...scratch.env, ...env } })
  onTestFinished(() => void child.kill('SIGKILL'))
  const { url } = JSON.parse(String((await once(child.stdout, 'data'))[0]))
  const headers = { Authorization: `Bearer ${/token=([\w-]+)/.exec(url)[1]}` }
  const ask = async (name) =>
    (await fetch(new URL(`/api/${name}`, url), { method: 'POST', headers, body: '{"query":{}}' })).text()
  await eventually(() => ask('status')).toContain('"caughtUp":true')
  scratch.write('.claude/.credentials.json', { token: 'PLANTED-renewed' })
  session.helper({ description: 'Build the form', prompt: 'PLANTED-later', report: 'Done.' })
  await eventually(() => ask('helpers')).toContain('Build the form')
  for (const name of ['status', 'helpers', 'rounds', 'audit', 'plan']) expect(await ask(name)).not.toContain('PLANTED')
  expect(filesHolding(scratch.dataDir, 'PLANTED')).toEqual([])
  child.kill('SIGTERM')
  expect(await once(child, 'exit')).toEqual([0, null])
  expect(seen('network').filter((line) => line !== 'network 127.0.0.1')).toEqual([])
  expect(seen('file').filter((line) => line.includes('credentials'))).toEqual([])
})

test("reading a repository's history runs nothing that its configuration names", async () => {
  const scratch = new Scratch()
  const env = { ...scratch.env, GIT_COMMITTER_DATE: '2026-11-01T00:00:00Z', GIT_CONFIG_NOSYSTEM: '1' }
  const git = (...args) => execFileSync('git', args, { cwd: scratch.project, env, stdio: 'pipe' })
  const agent = 'code/mailer/.claude/agents/checker.md'
  scratch.write(agent, agentFile('checker', 'effort: high'))
  scratch.write('code/mailer/.gitattributes', '* diff=trap filter=trap\n')
  git('init')
  git('add', '.')
  git('-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', 'commit', '-m', 'Add the checker')
  scratch.write(agent, agentFile('checker', 'effort: low'))

  const ran = join(scratch.root, 'ran')
  const [trap] = ['trap', 'hooks/post-index-change', 'hooks/reference-transaction'].map((name) => {
    const path = scratch.write(`code/mailer/.git/${name}`, `#!/bin/sh\n: > '${ran}'\n`)
    chmodSync(path, 0o755)
    return path
  })
  const keys =
    'core.fsmonitor core.pager pager.rev-list pager.cat-file diff.external diff.trap.textconv filter.trap.smudge'
  for (const key of keys.split(' ')) git('config', key, trap)
  git('status')
  expect(existsSync(ran)).toBe(true)
  rmSync(ran)

  new Session(scratch, { at: '2026-12-01' }).helper({ type: 'checker', ran: 'high', report: 'PASS' })
  const { helpers } = await openEngine(scratch).call('helpers')
  expect([helpers[0].effort.status, existsSync(ran)]).toEqual(['applied', false])
})
