import { closeSync, existsSync, mkdirSync, openSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type Sqlite from 'better-sqlite3'
import { DAY } from '../../../shared/time.ts'

const DAILY_BACKUPS_KEPT = 3

export const backupsDir = (dataDir: string): string => join(dataDir, 'backups')
export const fileStamp = (): string => new Date().toISOString().replace(/\D/g, '')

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
  copyDatabase(connection, join(backupsDir(dataDir), `${fileStamp()}-${reason}.db`))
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

export function keepDailyBackup(connection: Sqlite.Database, dataDir: string): void {
  const daily = listBackups(dataDir).filter((file) => file.endsWith('-daily.db'))
  if (daily[0] && Date.now() - statSync(daily[0]).mtimeMs < DAY) return
  backUpInto(connection, dataDir, 'daily')
  for (const old of daily.slice(DAILY_BACKUPS_KEPT - 1)) rmSync(old, { force: true })
}
