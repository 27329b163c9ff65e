import * as fs from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, test } from 'vitest'
import { backUpInto, keepDailyBackup } from '../../electron/engine/store/backups.ts'
import { Workspace } from '../../electron/engine/workspace.ts'
import { run, runJson } from '../support/command-line.ts'
import { openEngine } from '../support/engine.ts'
import { Session } from '../support/logs.ts'
import { backdate, databaseOf, eventually, requestsOf, STACK_TRACE, startService, twoReplies } from './harness.ts'

/** Three requests, of which two are left only in the database and its backup. */
async function damagedDatabase(damage) {
  const { scratch, session, call, workspace } = twoReplies()
  await call('status')
  backUpInto(workspace.db.connection, scratch.dataDir, 'daily')
  const page = workspace.db.sql(`SELECT rootpage FROM sqlite_schema WHERE name = 'digests'`).pluck().get()
  workspace.close()
  fs.rmSync(session.path)
  new Session(scratch, { at: '2026-12-05' }).reply()
  const from = damage === 'header' ? 0 : (page - 1) * 4096
  const bytes = fs.readFileSync(databaseOf(scratch)).fill(0xff, from, from + 4096)
  fs.writeFileSync(databaseOf(scratch), bytes)
  return { scratch, bytes }
}

test.each(['header', 'page'])(
  'a command sets aside a database with a damaged %s, and offers the backup',
  async (kind) => {
    const { scratch, bytes } = await damagedDatabase(kind)
    const { code, stdout, stderr } = await run(scratch, ['usage', '--json'])
    expect([code, JSON.parse(stdout).totals.requests]).toEqual([0, 1])
    const [, aside, backup] = /set aside as (\S+) .*merge "(.+)"/.exec(stderr)
    expect(
      fs.readFileSync(aside).includes(bytes.subarray(bytes.indexOf('\xff\xff\xff\xff', 'latin1')).subarray(0, 4096)),
    ).toBe(true)
    if (kind === 'header') expect(fs.readFileSync(aside).equals(bytes)).toBe(true)
    expect(await runJson(scratch, ['merge', backup])).toEqual({ newRequests: 2 })
    expect((await run(scratch, ['usage'])).stderr).toBe('')
  },
)

test.each(['header', 'page'])('the live engine recovers from a damaged %s', async (kind) => {
  const { scratch } = await damagedDatabase(kind)
  const { call } = await startService(scratch)
  await eventually(() => requestsOf(call)).toBe(1)
  await call('merge', { file: (await call('status')).recovery.backup })
  expect([await requestsOf(call), (await call('status')).recovery]).toEqual([3, null])
})

test('of two programs that meet the same damage, only one sets the file aside', async () => {
  const { scratch } = await damagedDatabase('page')
  const late = openEngine(scratch).workspace
  await run(scratch, ['usage'])
  late.close()
  const replaced = Workspace.replacingDamaged(late.options, late.db.fileId)
  replaced.close()
  expect(fs.readdirSync(scratch.dataDir).filter((name) => /^damaged.*db$/.test(name))).toHaveLength(1)
})

test('the backup on offer outlives later backups and forgetting', async () => {
  const { scratch } = await damagedDatabase('header')
  const { call, workspace } = openEngine(scratch)
  const { backup } = (await call('status')).recovery
  for (let day = 0; day < 5; day += 1) {
    backdate(join(scratch.dataDir, 'backups'), '2020-01-01')
    keepDailyBackup(workspace.db, scratch.dataDir)
  }
  await call('forget', { query: { until: '2026-12-01T00:00:02.500Z' }, confirmed: true })
  expect((await call('status')).recovery.backup).toBe(backup)
  expect(await call('merge', { file: backup })).toEqual({ newRequests: 1 })
})

test('the notice of damage ends when the damaged file is deleted', async () => {
  const { scratch } = await damagedDatabase('header')
  const { call } = openEngine(scratch)
  fs.rmSync((await call('status')).recovery.setAside)
  expect((await call('status')).recovery).toBeNull()
})

test('a database from a newer release is refused by name, and left as it is', async () => {
  const { scratch, workspace } = twoReplies()
  workspace.close()
  const connection = new Sqlite(databaseOf(scratch))
  connection.pragma('user_version = 99')
  connection.close()
  const before = fs.readFileSync(databaseOf(scratch))
  const { code, stderr } = await run(scratch, ['usage'])
  expect([code, stderr]).toEqual([2, expect.stringContaining(`${databaseOf(scratch)} was written by a newer release`)])
  expect(stderr).not.toMatch(STACK_TRACE)
  expect(fs.readFileSync(databaseOf(scratch)).equals(before)).toBe(true)
})

test('a database that was cut to nothing counts as damaged', async () => {
  const { scratch } = await damagedDatabase('header')
  fs.truncateSync(databaseOf(scratch))
  backdate(scratch.dataDir, '2020-01-01')
  const { call } = openEngine(scratch)
  expect(await call('merge', { file: (await call('status')).recovery.backup })).toEqual({ newRequests: 2 })
})
