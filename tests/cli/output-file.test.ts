import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { run } from '../support/command-line.ts'
import { Session } from '../support/logs.ts'
import { Scratch } from '../support/scratch.ts'

describe.each([
  ['backup', ['backup'], /^SQLite/],
  ['report', ['export', '--out'], /^# Round report/],
])('a %s', (_, command, content) => {
  const scratch = new Scratch()
  new Session(scratch).reply()
  const writeTo = (file) => run(scratch, [...command, file])
  const refused = { code: 2, stderr: expect.stringContaining('left alone') }

  test('replaces an empty file, and then itself', async () => {
    const file = scratch.write('output', '')
    expect([(await writeTo(file)).code, (await writeTo(file)).code]).toEqual([0, 0])
    expect(readFileSync(file, 'latin1')).toMatch(content)
  })

  test("never takes the name of the database's journal", async () => {
    const file = join(scratch.dataDir, 'effortscope.db-journal')
    expect(await writeTo(file)).toMatchObject(refused)
    expect(existsSync(file)).toBe(false)
  })

  test('replaces only a regular file', async () => {
    expect(await writeTo(scratch.home)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('not a regular file'),
    })
  })
})

test.each([[[]], [['--demo']]])("a report never replaces Claude Code's files, with options %j", async (options) => {
  const scratch = new Scratch()
  const session = new Session(scratch)
  session.reply()
  const names = [
    '.claude/settings.json',
    '.claude.json',
    '.config/claude/settings.json',
    'code/mailer/.claude/agents/a.md',
  ]
  for (const file of [session.path, ...names.map((name) => scratch.write(name, '{}'))]) {
    const before = readFileSync(file)
    expect([file, (await run(scratch, ['export', '--out', file, ...options])).code]).toEqual([file, 2])
    expect(readFileSync(file)).toEqual(before)
  }
  const inWorktree = scratch.write('code/mailer/.claude/worktrees/fix/report.md', 'An older report')
  expect((await run(scratch, ['export', '--out', inWorktree, ...options])).code).toBe(0)
})
