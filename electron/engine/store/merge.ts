import { copyFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { UserError } from '../../../shared/errors.ts'
import { PARSER_VERSION } from '../facts.ts'
import { isDamage } from '../failures.ts'
import { APPLICATION_ID, Database } from './database.ts'
import { dropForeignPeriods, hasForgotten } from './forgotten.ts'
import { migrate } from './open.ts'
import { purgeForgotten } from './purge.ts'
import { allSessions, familyOf, loadThreads } from './read-facts.ts'
import { listSources, sourceId } from './sources.ts'
import { FactWriter } from './write-facts.ts'

/** Tables keyed by natural ids alone, whose rows carry over as they are. Where both sides have a row, ours stays. */
const PLAIN_TABLES = ['forgotten', 'preferences', 'shown_levels', 'plan_readings', 'session_variables', 'config_copies']
/** These name folders to read, which belong to one machine. */
const LOCAL_PREFERENCES = `('claudeFolder', 'worcaProject', 'pathMap')`

function copyRows(from: Database, into: Database): void {
  if (from.machine !== into.machine) from.connection.exec(`DELETE FROM preferences WHERE kind IN ${LOCAL_PREFERENCES}`)
  dropForeignPeriods(from, into)
  // Nothing here watches those files, so each copy proves no more than its last check did.
  from.connection.exec(`
    UPDATE config_copies SET stood_until = ifnull(
      (SELECT at FROM config_checks AS checks WHERE (checks.machine, checks.root) = (config_copies.machine, config_copies.root)), stood_from)
    WHERE stood_until IS NULL`)
  for (const table of PLAIN_TABLES) {
    const rows = from.sql<unknown[]>(`SELECT * FROM ${table}`).raw()
    const insert = into.sql(
      `INSERT OR IGNORE INTO ${table} VALUES (${rows
        .columns()
        .map(() => '?')
        .join()})`,
    )
    for (const row of rows.iterate()) insert.run(row)
  }
}

function copyFacts(from: Database, into: Database): number {
  const sources = new Map(listSources(from).map((source) => [source.id, sourceId(into, source)]))
  const writer = new FactWriter(into)
  const waiting = new Set(allSessions(from))
  for (const sessionId of waiting) {
    const family = familyOf(from, sessionId)
    for (const member of family) waiting.delete(member)
    for (const thread of loadThreads(from, family)) {
      writer.write(sources.get(thread.source)!, thread, { parser: Math.min(thread.parser, PARSER_VERSION) })
    }
  }
  return writer.added
}

/** Adds a backup's history. It works on a copy, so the backup is never changed. Returns how many requests were new. */
export function mergeBackup(into: Database, file: string, scratchDir: string): number {
  if (!existsSync(file)) throw new UserError(`There is no file at ${file}.`)
  const notOurs = new UserError(`${file} is not an Effortscope backup, or it is damaged. Nothing was merged.`)
  const folder = mkdtempSync(join(scratchDir, 'merge-'))
  const copy = join(folder, 'backup.db')
  let from: Database | undefined
  try {
    for (const suffix of ['', '-wal']) if (existsSync(file + suffix)) copyFileSync(file + suffix, copy + suffix)
    const backup = (from = new Database(new Sqlite(copy)))
    const pragma = (name: string): unknown => backup.connection.pragma(name, { simple: true })
    if (pragma('application_id') !== APPLICATION_ID || pragma('quick_check') !== 'ok') throw notOurs
    migrate(backup.connection, file)
    return into.write(() => {
      copyRows(backup, into)
      const added = copyFacts(backup, into)
      if (hasForgotten(into)) purgeForgotten(into)
      into.setState('setAside', null)
      into.touchContext()
      return added
    })
  } catch (error) {
    throw isDamage(error) ? notOurs : error
  } finally {
    from?.close()
    rmSync(folder, { recursive: true, force: true })
  }
}
