import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, test } from 'vitest'
import { listBackups } from '../../electron/engine/store/backups.ts'
import { MIGRATIONS } from '../../electron/engine/store/migrations/index.ts'
import { openDatabase } from '../../electron/engine/store/open.ts'
import { run } from '../support/command-line.ts'
import { openEngine } from '../support/engine.ts'
import { agentFile, Session } from '../support/logs.ts'
import { IS_POSIX, FIXTURES, readJson, Scratch } from '../support/scratch.ts'
import { answersOf, databaseOf, factsOf, requestsOf } from './harness.ts'

function checkedSession(scratch, at = '2026-12-01') {
  const session = new Session(scratch, { at })
  session.helper({ description: 'Build the parser', report: 'Done.' })
  return { session, checker: session.helper({ type: 'checker', description: 'Verify the parser', report: 'PASS' }) }
}

const verdictsOf = async (call) =>
  (await call('helpers', { query: { role: 'verify' } })).helpers.map((one) => one.verdict)

/** As a parser that read every verdict wrongly, and no effort, would have left things. */
function ageFacts({ connection }) {
  connection.exec(`
    UPDATE files SET parser = 0;
    UPDATE events SET parser = 0, data = replace(data, '"pass"', '"fail"');
    UPDATE requests SET effort = NULL;
    INSERT OR IGNORE INTO stale_sessions SELECT session_id FROM threads`)
}

test('deleting the logs deletes nothing, even when every derived row is rebuilt', async () => {
  const scratch = new Scratch()
  scratch.unpack('01-loop')
  const { call, workspace } = openEngine(scratch)
  const before = await answersOf(call)
  rmSync(join(scratch.claudeDir, 'projects'), { recursive: true })
  await workspace.catchUp()
  workspace.db.setState('digestVersion', 'older')
  expect(await answersOf(openEngine(scratch).call)).toEqual(before)
  expect(before.helpers.count).toBeGreaterThan(1)
})

test('a newer parser reads the logs that survive, keeps the rest, and leaves corrections alone', async () => {
  const scratch = new Scratch()
  const [, gone, corrected] = ['01', '02', '03'].map((day) => checkedSession(scratch, `2026-12-${day}`))
  const { call, workspace } = openEngine(scratch)
  const [round] = (await call('helper', { key: corrected.checker.agentId })).rounds
  await call('setPreference', { kind: 'verdict', key: round.id, value: 'none' })
  ageFacts(workspace.db)
  rmSync(gone.checker.path)
  expect(await verdictsOf(call)).toEqual(['pass', 'fail', null])
  expect([await requestsOf(call), await requestsOf(call, { effort: 'medium' })]).toEqual([12, 11])
  rmSync(corrected.checker.path)
  expect(await verdictsOf(openEngine(scratch).call)).toEqual(['pass', 'fail', null])
})

test('a newer parser keeps what a log has lost since it was read', async () => {
  const scratch = new Scratch()
  const { checker } = checkedSession(scratch)
  const { call, workspace } = openEngine(scratch)
  await workspace.catchUp()
  ageFacts(workspace.db)
  writeFileSync(checker.path, `${readFileSync(checker.path, 'utf8').split('\n')[0]}\n`)
  expect(await verdictsOf(call)).toEqual(['fail'])
})

function storedDatabase(version) {
  const scratch = new Scratch()
  mkdirSync(scratch.dataDir)
  copyFileSync(join(FIXTURES, 'databases', `schema-${version}.db`), databaseOf(scratch))
  return scratch
}

test.each(MIGRATIONS.map((_, index) => index + 1))('a database of schema %i gives its answers', async (version) => {
  const scratch = storedDatabase(version)
  const stored = new Sqlite(databaseOf(scratch))
  expect(stored.pragma('user_version', { simple: true })).toBe(version)
  stored.close()
  const expected = readJson(join(FIXTURES, 'databases', `schema-${version}.json`))
  const { call, workspace } = openEngine(scratch, { claudeDirs: [] })
  expect(await answersOf(call)).toMatchObject(expected)

  const schemaOf = ({ db }) => db.sql('SELECT name, sql FROM sqlite_schema ORDER BY name').all()
  const fresh = openEngine(new Scratch(), { claudeDirs: [] })
  expect(schemaOf(workspace)).toEqual(schemaOf(fresh.workspace))
  await fresh.call('merge', { file: join(FIXTURES, 'databases', `schema-${version}.db`) })
  expect(await answersOf(fresh.call)).toMatchObject(expected)
})

test('a migration is preceded by a backup, and one that fails changes nothing', () => {
  const { dataDir } = storedDatabase(MIGRATIONS.length)
  expect(() => openDatabase(dataDir, [...MIGRATIONS, 'DELETE FROM requests; NONSENSE'])).toThrow('NONSENSE')
  openDatabase(dataDir, [...MIGRATIONS, 'DROP TABLE requests']).close()
  const backup = new Sqlite(listBackups(dataDir)[0], { readonly: true })
  expect(backup.pragma('user_version', { simple: true })).toBe(MIGRATIONS.length)
  expect(backup.prepare('SELECT count(*) FROM requests').pluck().get()).toBe(5)
  backup.close()
})

/** An engine that takes itself for another machine. */
function machineNamed(name, scratch = new Scratch()) {
  const db = openDatabase(scratch.dataDir)
  db.setState('machine', name)
  db.close()
  return { scratch, file: join(scratch.root, 'backup.db'), ...openEngine(scratch, { claudeDirs: [scratch.claudeDir] }) }
}

test("merging another machine's backup twice changes nothing, and views can tell the machines apart", async () => {
  const [laptop, desk] = [machineNamed('laptop'), machineNamed('desk')]
  laptop.scratch.write('.claude/agents/checker.md', agentFile('checker', 'effort: high'), '2020-01-01')
  mkdirSync(laptop.scratch.project, { recursive: true })
  checkedSession(laptop.scratch)
  new Session(desk.scratch).reply()
  await desk.call('status')
  await laptop.call('setPreference', { kind: 'claudeFolder', key: laptop.scratch.claudeDir, value: true })
  const { file } = await laptop.call('backup', { file: laptop.file })
  if (IS_POSIX) expect(statSync(file).mode & 0o777).toBe(0o600)
  const bytes = readFileSync(file)

  const { call, workspace } = openEngine(desk.scratch, { claudeDirs: [] })
  expect(await call('merge', { file })).toEqual({ newRequests: 4 })
  const once = [await answersOf(call), factsOf(workspace.db)]
  expect(await call('merge', { file })).toEqual({ newRequests: 0 })
  expect([await answersOf(call), factsOf(workspace.db)]).toEqual(once)
  expect(readFileSync(file).equals(bytes)).toBe(true)
  expect(await call('preferences')).toEqual({})
  expect((await call('facets')).machines.toSorted()).toEqual(['desk', 'laptop'])
  expect(await Promise.all(['laptop', 'desk'].map((machine) => requestsOf(call, { machine })))).toEqual([4, 1])
  expect(await call('helpers')).toEqual(await laptop.call('helpers'))
  expect((await call('helpers')).helpers[1].effort.status).toBe('overridden')
})

test("a period forgotten on another machine takes none of this machine's history", async () => {
  const [laptop, desk] = [machineNamed('laptop'), machineNamed('desk')]
  for (const { scratch } of [laptop, desk]) checkedSession(scratch)
  await laptop.call('forget', { query: { until: '2026-12-02' }, confirmed: true })
  await desk.call('merge', await laptop.call('backup', { file: laptop.file }))
  expect(await requestsOf(desk.call)).toBe(4)
})

test('nor does one forgotten in another data folder under the same host name', async () => {
  const [one, other] = [machineNamed('desk'), machineNamed('desk')]
  for (const { scratch } of [one, other]) checkedSession(scratch)
  expect(await requestsOf(other.call)).toBe(4)
  await one.call('forget', { query: { until: '2026-12-02' }, confirmed: true })
  await other.call('merge', await one.call('backup', { file: one.file }))
  expect(await requestsOf(other.call)).toBe(4)
})

test('a forgotten period stays out on a new machine that has the same logs', async () => {
  const [old, fresh] = [machineNamed('old'), machineNamed('new')]
  checkedSession(old.scratch)
  cpSync(old.scratch.claudeDir, fresh.scratch.claudeDir, { recursive: true })
  expect(await requestsOf(fresh.call)).toBe(4)
  await old.call('forget', { query: { until: '2026-12-02' }, confirmed: true })
  await fresh.call('merge', await old.call('backup', { file: old.file }))
  expect(await requestsOf(fresh.call)).toBe(0)
  expect((await fresh.call('helpers', { query: {} })).count).toBe(0)
})

test('a report never replaces the database, a backup or a setting', async () => {
  const scratch = new Scratch()
  checkedSession(scratch)
  const [backup, settings] = [join(scratch.root, 'mine.db'), join(scratch.claudeDir, 'settings.json')]
  writeFileSync(settings, '{}')
  await run(scratch, ['backup', backup])
  for (const file of [join(scratch.dataDir, 'effortscope.db'), backup, settings]) {
    expect((await run(scratch, ['export', '--out', file])).stderr).toContain('left alone')
    expect(readFileSync(file, 'latin1')).toMatch(/^(SQLite|\{\}$)/)
  }
})

test('requests stream with the same ids from any database, as CSV and as JSON lines', async () => {
  const scratch = new Scratch()
  const { totals } = scratch.unpack('06-resume-fork')
  const lines = async (...args) => (await run(scratch, ['requests', ...args])).stdout.trim().split(/\r?\n/)
  const rows = (await lines('--format', 'jsonl')).map((line) => JSON.parse(line))
  expect([rows.length, new Set(rows.map(({ id }) => id)).size]).toEqual([totals.requests, totals.requests])
  expect(rows.reduce((sum, { costUsd }) => sum + costUsd, 0)).toBeCloseTo(totals.costUsd, 4)
  const csv = await lines('--format', 'csv', '--data-dir', join(scratch.root, 'second'))
  expect(csv.map((line) => line.split(',')[0].replaceAll('"', ''))).toEqual(['id', ...rows.map(({ id }) => id)])
})

test('commands alone keep a backup a day, from the second day on', async () => {
  const scratch = new Scratch()
  checkedSession(scratch)
  await run(scratch, ['usage'])
  const later = scratch.write('later.cjs', 'const { now } = Date; Date.now = () => now() + 2 * 86_400_000')
  await run(scratch, ['usage'], { env: { NODE_OPTIONS: `--require ${JSON.stringify(later)}` } })
  await run(scratch, ['usage'])
  expect(listBackups(scratch.dataDir)).toHaveLength(1)
  const [file] = listBackups(scratch.dataDir)
  expect(await openEngine(new Scratch()).call('merge', { file })).toEqual({ newRequests: 4 })
})
