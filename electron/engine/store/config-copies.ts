import type { ConfigContent, ConfigCopy } from '../facts.ts'
import type { Database } from './database.ts'

export interface StampedCopy extends ConfigCopy {
  /** File time and size, or a commit id: tells whether the file needs reading again. */
  stamp: string
}

type Row = Omit<StampedCopy, 'content' | 'fromGit'> & { content: string; fromGit: number }
const SELECT =
  'SELECT machine, path, stamp, root, from_git AS fromGit, stood_from AS "from", stood_until AS until, gone_by AS goneBy, content FROM config_copies'
const fromRow = (row: Row): StampedCopy => ({
  ...row,
  fromGit: row.fromGit === 1,
  content: JSON.parse(row.content) as ConfigContent,
})

export const allCopies = (db: Database): StampedCopy[] =>
  db.sql<Row>(`${SELECT} ORDER BY stood_from`).all().map(fromRow)

export const currentCopies = (db: Database): StampedCopy[] =>
  db.sql<Row>(`${SELECT} WHERE machine = ? AND stood_until IS NULL`).all(db.machine).map(fromRow)

export function addCopy(
  db: Database,
  { machine, path, stamp, root, fromGit, from, until, goneBy = null, content }: StampedCopy,
): void {
  db.sql('INSERT OR REPLACE INTO config_copies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)').run(
    machine,
    path,
    stamp,
    root,
    Number(fromGit),
    from,
    until,
    goneBy,
    JSON.stringify(content),
  )
}

export const lastChecks = (db: Database): Map<string, number> =>
  new Map(db.sql<[string, number]>('SELECT root, at FROM config_checks WHERE machine = ?').raw().all(db.machine))

export function noteChecked(db: Database, roots: Iterable<string>, at: number): void {
  const { machine } = db
  for (const root of roots) db.sql('INSERT OR REPLACE INTO config_checks VALUES (?, ?, ?)').run(machine, root, at)
}

/** Whether a helper of this type was launched before `at`, so that an older copy of its definition could matter. */
export const launchedBefore = (db: Database, type: string, at: number): boolean =>
  db
    .sql(`SELECT 1 FROM events WHERE kind = 'call' AND at < ? AND lower(data ->> 'type') = lower(?) LIMIT 1`)
    .get(at, type) !== undefined
