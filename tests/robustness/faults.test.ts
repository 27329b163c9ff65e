import { execFile } from 'node:child_process'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { run } from '../support/command-line.ts'
import { openEngine } from '../support/engine.ts'
import { Session } from '../support/logs.ts'
import { BIN, IS_POSIX, Scratch } from '../support/scratch.ts'
import { databaseOf, requestsOf, STACK_TRACE, twoReplies } from './harness.ts'

// Root can read a file of any mode, so the refusal has to come from here.
const hooks = vi.hoisted(() => ({ before: undefined }))
vi.mock('node:fs', async (original) => {
  const real = await original()
  const hooked = ['openSync', 'readSync', 'readFileSync', 'readdirSync'].map((name) => [
    name,
    (...args) => (hooks.before?.(name, args[0]), real[name](...args)),
  ])
  return { ...real, ...Object.fromEntries(hooked) }
})
afterEach(() => (hooks.before = undefined))

function deny(denied) {
  hooks.before = (_, path) => {
    if (path === denied) throw Object.assign(new Error('denied'), { code: 'EACCES', path })
  }
}

test.each([
  ['truncated', 3, (session) => fs.truncateSync(session.path)],
  ['deleted', 3, (session) => fs.rmSync(session.path)],
  ['renamed', 3, (session) => fs.renameSync(session.path, join(session.folder, 'other name.jsonl'))],
  [
    'replaced by a longer one',
    7,
    (session, scratch) => {
      const other = new Session(scratch, { at: '2026-12-02' })
      for (let count = 0; count < 4; count += 1) other.reply()
      fs.renameSync(other.path, session.path)
    },
  ],
])('a log that is %s loses nothing and doubles nothing', async (_, expected, change) => {
  const { scratch, session, call } = twoReplies()
  expect(await requestsOf(call)).toBe(2)
  change(session, scratch)
  session.reply()
  expect(await requestsOf(call)).toBe(expected)
  expect(await call('status')).toMatchObject({ problems: [], badFiles: [] })
})

test('a half-written last line waits for its other half', async () => {
  const { session, call } = twoReplies()
  const bytes = fs.readFileSync(session.path)
  fs.truncateSync(session.path, bytes.length - 30)
  expect([await requestsOf(call), (await call('status')).badFiles]).toEqual([1, []])
  fs.appendFileSync(session.path, bytes.subarray(-30))
  expect([await requestsOf(call), (await call('status')).badFiles]).toEqual([2, []])
})

test('a broken line is counted against its file, and the rest is read', async () => {
  const { session, call } = twoReplies()
  fs.appendFileSync(session.path, '{"type":"assistant","mess\n\0\0\0\n')
  session.reply()
  expect(await requestsOf(call)).toBe(3)
  expect((await call('status')).badFiles).toEqual([{ path: session.path, badLines: 2 }])
})

test.each(['path', 'folder'])('an unreadable log %s is named, and read once it can be', async (place) => {
  const { scratch, session, call } = twoReplies()
  new Session(scratch, { cwd: '/elsewhere' }).reply()
  deny(session[place])
  expect(await requestsOf(call)).toBe(1)
  expect((await call('status')).problems).toEqual([expect.stringContaining(`${session[place]}: permission was denied`)])
  hooks.before = undefined
  expect([await requestsOf(call), (await call('status')).problems]).toEqual([3, []])
})

test.each(['code/mailer/.git', '.claude/settings.json', '.claude/agents/a.md', '../data/status-line.jsonl'])(
  'an unreadable %s does not stop the figures',
  async (name) => {
    const { scratch, call } = twoReplies()
    const path = scratch.write(name, '{}')
    deny(path)
    expect(await requestsOf(call)).toBe(2)
    const named = name.endsWith('.git') ? [] : [expect.stringContaining(path)]
    expect((await call('status')).problems).toEqual(named)
  },
)

test('a spool line with a wrong value does not stop the figures', async () => {
  const { scratch, call } = twoReplies()
  const sample = { session: 's', folder: '', apiMs: 1, windows: [], variable: { level: 'high' } }
  scratch.write('../data/status-line.jsonl', JSON.stringify({ at: 1, sample }))
  expect(await requestsOf(call)).toBe(2)
})

test('a worca run counts although its events cannot be read', async () => {
  const scratch = new Scratch()
  const iterations = [{ agent: 'planner', started_at: '2026-12-01T10:00:00Z', cost_usd: 1 }]
  scratch.write('code/mailer/.worca/runs/r/status.json', { run_id: 'r', stages: { plan: { iterations } } })
  deny(scratch.write('code/mailer/.worca/runs/r/events.jsonl', ''))
  expect(await requestsOf(openEngine(scratch, { worcaDirs: [scratch.project] }).call)).toBe(1)
})

test.each([
  ['openSync', 0],
  ['readSync', 2],
])('a log deleted just before %s is no error', async (step, expected) => {
  const { session, call } = twoReplies()
  hooks.before = (name) => name === step && fs.rmSync(session.path, { force: true })
  expect([await requestsOf(call), (await call('status')).problems]).toEqual([expected, []])
})

test('a log that is away while it is to be read, and comes back unchanged, is read then', async () => {
  const { scratch, session, call } = twoReplies()
  const away = join(scratch.root, 'away')
  hooks.before = (name, path) => name === 'openSync' && path === session.path && fs.renameSync(path, away)
  expect(await requestsOf(call)).toBe(0)
  hooks.before = undefined
  fs.renameSync(away, session.path)
  expect(await requestsOf(call)).toBe(2)
})

test('links in a loop are read once', async () => {
  const { scratch, session, call } = twoReplies()
  const other = new Session(scratch, { cwd: '/elsewhere' })
  fs.symlinkSync(other.folder, join(session.folder, 'there'), 'junction')
  fs.symlinkSync(session.folder, join(other.folder, 'back'), 'junction')
  fs.symlinkSync('self.jsonl', join(session.folder, 'self.jsonl'))
  fs.mkdirSync(join(scratch.claudeDir, 'agents'))
  fs.symlinkSync(scratch.claudeDir, join(scratch.claudeDir, 'agents', 'up'), 'junction')
  expect([await requestsOf(call), (await call('status')).problems]).toEqual([2, []])
})

test.runIf(IS_POSIX)('a disk that fills up is named, and loses nothing', async () => {
  const { scratch, session, call } = twoReplies()
  await call('status')
  for (let count = 0; count < 5000; count += 1) session.reply()
  // A cap on file size fails a write as a full disk does, and needs no mount.
  const capped = ['-c', 'ulimit -f 400; exec "$@"', 'sh', process.execPath, BIN, 'usage']
  const { code, stderr } = await new Promise((resolve) => {
    execFile('sh', capped, { env: scratch.env }, (error, _, text) => resolve({ code: error?.code, stderr: text }))
  })
  expect([code, stderr]).toEqual([2, expect.stringMatching(`${databaseOf(scratch)}: .*full`)])
  expect(stderr).not.toMatch(STACK_TRACE)
  expect([await requestsOf(call), (await call('status')).recovery]).toEqual([5002, null])
})

test.each([
  ['--data-dir', 'notes.txt', 'usage'],
  ['--claude-dir', 'missing', 'usage'],
  ['--', 'notes.txt', 'merge'],
  ['--', 'missing', 'merge'],
  ['--', '../data/effortscope.db', 'merge'],
  ['--', '../data/effortscope.db', 'backup'],
  ['--', '.claude', 'merge'],
  ['--', 'missing/backup.db', 'backup'],
  ['--', 'notes.txt', 'backup'],
])('%s %s: %s names the file, with no stack trace', async (option, name, command) => {
  const { scratch } = twoReplies()
  const notes = scratch.write('notes.txt', 'Mine')
  const { code, stderr } = await run(scratch, [command, option, name])
  expect([code, stderr]).toEqual([2, expect.stringContaining(join(scratch.home, name))])
  expect(stderr).not.toMatch(/\n\s+at |unexpected/)
  expect(fs.readFileSync(notes, 'utf8')).toBe('Mine')
})
