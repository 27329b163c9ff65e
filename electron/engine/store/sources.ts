import { PARSER_VERSION, type SourceKind } from '../facts.ts'
import type { Database } from './database.ts'

export interface StoredSource {
  id: number
  machine: string
  kind: SourceKind
  path: string
}

export const listSources = (db: Database): StoredSource[] => db.sql<StoredSource>('SELECT * FROM sources').all()

export function sourceId(db: Database, { machine, kind, path }: Omit<StoredSource, 'id'>): number {
  const find = db.sql<number>('SELECT id FROM sources WHERE machine = ? AND kind = ? AND path = ?').pluck()
  if (find.get(machine, kind, path) === undefined)
    db.sql('INSERT OR IGNORE INTO sources VALUES (NULL, ?, ?, ?)').run(machine, kind, path)
  return find.get(machine, kind, path)!
}

/** How far a file has been read, and what is needed to go on from there. */
export interface Checkpoint {
  path: string
  source: number
  /** As they were when the end was reached; the size is -1 part of the way through. */
  size: number
  modifiedAt: number
  offset: number
  fingerprint: string
  carry: string | null
  badLines: number
  parser: number
}

export const findCheckpoint = (db: Database, path: string): Checkpoint | undefined =>
  db.sql<Checkpoint>('SELECT *, modified_at AS modifiedAt, bad_lines AS badLines FROM files WHERE path = ?').get(path)

export function saveCheckpoint(db: Database, file: Checkpoint): void {
  const { path, source, size, modifiedAt, offset, fingerprint, carry, badLines, parser } = file
  db.sql('INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)').run(
    path,
    source,
    size,
    modifiedAt,
    offset,
    fingerprint,
    carry,
    badLines,
    parser,
  )
}

/**
 * Every checkpoint's path, size and time, as three lists, which cross into JavaScript several times faster than rows.
 * One that an older parser made gets a size that matches nothing.
 */
export function fileStamps(db: Database): { paths: string[]; sizes: number[]; times: number[] } {
  const [paths, sizes, times] = db
    .sql<[string | null, string, string]>(
      `SELECT group_concat(path, char(0)), json_group_array(iif(parser = ?, size, -1)),
         json_group_array(CAST(modified_at AS INTEGER)) FROM files`,
    )
    .raw()
    .get(PARSER_VERSION)!
  return { paths: paths?.split('\0') ?? [], sizes: JSON.parse(sizes) as number[], times: JSON.parse(times) as number[] }
}

export function dropCheckpoints(db: Database, paths: string[]): void {
  for (const path of paths) db.sql('DELETE FROM files WHERE path = ?').run(path)
}

export const fileCounts = (db: Database): { source: number; files: number; badLines: number }[] =>
  db
    .sql<{ source: number; files: number; badLines: number }>(
      'SELECT source, count(*) AS files, sum(bad_lines) AS badLines FROM files GROUP BY source',
    )
    .all()

export const filesWithBadLines = (db: Database): { path: string; badLines: number }[] =>
  db
    .sql<{ path: string; badLines: number }>(
      'SELECT path, bad_lines AS badLines FROM files WHERE bad_lines > 0 ORDER BY bad_lines DESC LIMIT 20',
    )
    .all()

/** The folders that this machine's sessions began in. */
export const workingFolders = (db: Database): string[] =>
  db
    .sql<string>(
      `SELECT DISTINCT cwd FROM threads JOIN sources ON sources.id = source WHERE cwd IS NOT NULL AND (agent_id = '' OR kind = 'worca') AND machine = ?`,
    )
    .pluck()
    .all(db.machine)
