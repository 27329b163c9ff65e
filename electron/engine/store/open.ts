import { closeSync, existsSync, mkdirSync, openSync, renameSync, statSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { UserError } from '../../../shared/errors.ts'
import { MINUTE } from '../../../shared/time.ts'
import { codeOf, isDamage } from '../failures.ts'
import { backUpInto, timeStamp, listBackups } from './backups.ts'
import { APPLICATION_ID, Database, DATABASE_FILE, fileIdOf } from './database.ts'
import { MIGRATIONS } from './migrations/index.ts'

/** Long enough for another process to commit a batch of a large import on a slow disk. */
const BUSY_TIMEOUT_MS = 60_000

export function migrate(
  connection: Sqlite.Database,
  file: string,
  migrations = MIGRATIONS,
  beforeChange?: () => void,
): void {
  const version = (): number => connection.pragma('user_version', { simple: true }) as number
  if (version() > migrations.length) {
    throw new UserError(
      `${file} was written by a newer release of Effortscope (database version ${version()}; this one reads up to ${migrations.length}). Update Effortscope. The file was not changed.`,
    )
  }
  if (version() === migrations.length) return
  if (version() > 0) beforeChange?.()
  connection
    .transaction(() => {
      // Read again under the lock: another process may have got here first.
      for (const migration of migrations.slice(version())) connection.exec(migration)
      connection.prepare("INSERT OR IGNORE INTO state VALUES ('machine', ?)").run(hostname())
      connection.pragma(`application_id = ${APPLICATION_ID}`)
      connection.pragma(`user_version = ${migrations.length}`)
    })
    .immediate()
}

function enableWriteAheadLog(connection: Sqlite.Database): void {
  // SQLite skips its busy timeout for this change, so two first runs at once must wait for each other here.
  for (let tries = 0; ; tries += 1) {
    try {
      connection.pragma('journal_mode = WAL')
      return
    } catch (error) {
      if (!codeOf(error).startsWith('SQLITE_BUSY') || tries > 500) throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10)
    }
  }
}

function connect(dataDir: string, migrations: readonly string[]): Database {
  const file = join(dataDir, DATABASE_FILE)
  // SQLite gives its journal the mode of the database file.
  if (!existsSync(file)) closeSync(openSync(file, 'a', 0o600))
  const connection = new Sqlite(file, { timeout: BUSY_TIMEOUT_MS })
  try {
    if ((connection.pragma('user_version', { simple: true }) as number) <= migrations.length)
      enableWriteAheadLog(connection)
    connection.pragma('synchronous = NORMAL')
    connection.pragma('cache_size = -32768')
    connection.pragma('wal_autocheckpoint = 16384')
    migrate(connection, file, migrations, () => backUpInto(connection, dataDir, 'before-upgrade'))
    return new Database(connection)
  } catch (error) {
    connection.close()
    throw error
  }
}

/** Moves a damaged database out of the way, untouched, and starts a new one that remembers where it went. */
export function replaceDamaged(dataDir: string, damagedId?: bigint): Database {
  const file = join(dataDir, DATABASE_FILE)
  // Another process met the same damage first, and this file is its new, sound one.
  if (damagedId && damagedId !== fileIdOf(file)) return connect(dataDir, MIGRATIONS)
  const aside = join(dataDir, `damaged-${timeStamp()}.db`)
  for (const suffix of ['-wal', '-shm', '']) if (existsSync(file + suffix)) renameSync(file + suffix, aside + suffix)
  const database = connect(dataDir, MIGRATIONS)
  database.setState('setAside', aside)
  return database
}

/** SQLite takes an empty file for a new database. A newer one may be another process's, just begun. */
function wasEmptied(dataDir: string): boolean {
  const stats = statSync(join(dataDir, DATABASE_FILE), { throwIfNoEntry: false })
  return stats?.size === 0 && Date.now() - stats.mtimeMs > MINUTE && listBackups(dataDir).length > 0
}

export function openDatabase(dataDir: string, migrations = MIGRATIONS): Database {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 })
  const fileId = fileIdOf(join(dataDir, DATABASE_FILE))
  if (wasEmptied(dataDir)) return replaceDamaged(dataDir, fileId)
  try {
    return connect(dataDir, migrations)
  } catch (error) {
    if (!isDamage(error)) throw error
    return replaceDamaged(dataDir, fileId)
  }
}
