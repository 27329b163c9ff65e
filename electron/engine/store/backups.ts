import { closeSync, existsSync, mkdirSync, openSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import type Sqlite from 'better-sqlite3'
import type { EngineStatus } from '../../../shared/contract/setup.ts'
import { DAY } from '../../../shared/time.ts'
import type { Database } from './database.ts'

const DAILY_BACKUPS_KEPT = 3

export const backupsDir = (dataDir: string): string => join(dataDir, 'backups')
export const timeStamp = (): string => new Date().toISOString().replace(/\D/g, '')

/** A compact, consistent copy that only its owner can read. A failure leaves any older file at `file` as it was. */
export function copyDatabase(connection: Sqlite.Database, file: string): void {
  const draft = `${file}.${process.pid}.tmp`
  closeSync(openSync(draft, 'w', 0o600))
  try {
    connection.prepare('VACUUM INTO ?').run(draft)
    renameSync(draft, file)
  } finally {
    rmSync(draft, { force: true })
  }
}

export function backUpInto(connection: Sqlite.Database, dataDir: string, reason: 'daily' | 'before-upgrade'): void {
  mkdirSync(backupsDir(dataDir), { recursive: true, mode: 0o700 })
  copyDatabase(connection, join(backupsDir(dataDir), `${timeStamp()}-${reason}.db`))
}

/** Newest first. */
export function listBackups(dataDir: string): string[] {
  const folder = backupsDir(dataDir)
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^\d{17}-[a-z-]+\.db$/.test(name)) : []
  return names
    .sort()
    .reverse()
    .map((name) => join(folder, name))
}

const stampOf = (file: string): string => basename(file).replace(/\D/g, '')

/** The damaged database and the last backup from before it, until a merge or until that file is deleted. */
export function recoveryOf(db: Database, dataDir: string): EngineStatus['recovery'] {
  const setAside = db.state<string>('setAside')
  if (!setAside || !existsSync(setAside)) return null
  return { setAside, backup: listBackups(dataDir).find((file) => stampOf(file) <= stampOf(setAside)) ?? null }
}

/** All but the one on offer after damage, which holds history that the database lacks. */
export function spareBackups(db: Database, dataDir: string): string[] {
  const offered = recoveryOf(db, dataDir)?.backup
  return listBackups(dataDir).filter((file) => file !== offered)
}

export function keepDailyBackup(db: Database, dataDir: string): void {
  const daily = spareBackups(db, dataDir).filter((file) => file.endsWith('-daily.db'))
  if (daily[0] && Date.now() - statSync(daily[0]).mtimeMs < DAY) return
  backUpInto(db.connection, dataDir, 'daily')
  for (const old of daily.slice(DAILY_BACKUPS_KEPT - 1)) rmSync(old, { force: true })
}
