import { closeSync, openSync, readSync, statSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { ensure } from '../../../shared/collections.ts'
import { codeOf, explain } from '../failures.ts'

export const DATABASE_FILE = 'effortscope.db'
/** "EfSc": tells our files from other SQLite files. */
export const APPLICATION_ID = 0x45665363
type StateKey = 'machine' | 'digestVersion' | 'contextRevision' | 'spoolStamp' | 'storedListing' | 'setAside'

export const fileIdOf = (file: string): bigint | undefined =>
  statSync(file, { bigint: true, throwIfNoEntry: false })?.ino

/** By the application id in its header. */
export function isOurDatabase(file: string): boolean {
  if (!statSync(file).isFile()) return false
  const [descriptor, id] = [openSync(file, 'r'), Buffer.alloc(4)]
  try {
    return readSync(descriptor, id, 0, 4, 68) === 4 && id.readInt32BE() === APPLICATION_ID
  } finally {
    closeSync(descriptor)
  }
}

/** SQLite's errors name no file. */
export const explainFailure = (error: unknown, dataDir: string): string =>
  explain(error, codeOf(error).startsWith('SQLITE_') ? join(dataDir, DATABASE_FILE) : dataDir)

/** One connection, with each statement prepared once. */
export class Database {
  readonly connection: Sqlite.Database
  /** Tells the file that was opened from one that has since taken its name. */
  readonly fileId: bigint | undefined
  private readonly statements = new Map<string, Sqlite.Statement<unknown[]>>()

  constructor(connection: Sqlite.Database) {
    this.connection = connection
    this.fileId = fileIdOf(connection.name)
  }

  sql<Row = unknown>(text: string): Sqlite.Statement<unknown[], Row> {
    return ensure(this.statements, text, () => this.connection.prepare(text)) as Sqlite.Statement<unknown[], Row>
  }

  /** Takes the write lock first, so that what it reads cannot change under it. */
  write<T>(change: () => T): T {
    return this.connection.transaction(change).immediate()
  }

  /** One consistent view while other processes write. */
  read<T>(query: () => T): T {
    return this.connection.transaction(query).deferred()
  }

  /** The same, for a query that waits. Nothing else may use this connection meanwhile. */
  async readSlowly<T>(query: () => Promise<T>): Promise<T> {
    this.connection.exec('BEGIN')
    try {
      return await query()
    } finally {
      if (this.connection.inTransaction) this.connection.exec('COMMIT')
    }
  }

  state<T extends string | number>(key: StateKey): T | undefined {
    return this.sql<T>('SELECT value FROM state WHERE key = ?').pluck().get(key)
  }

  setState(key: StateKey, value: string | number | null): void {
    this.sql('INSERT OR REPLACE INTO state VALUES (?, ?)').run(key, value)
  }

  /** Tells every process that something other than the logs changed what the answers rest on. */
  touchContext(): void {
    this.setState('contextRevision', (this.state<number>('contextRevision') ?? 0) + 1)
  }

  /** Differs from the last time whenever this connection or any other has written since. */
  get changeMark(): string {
    return this.sql<string>(`SELECT data_version || ' ' || total_changes() FROM pragma_data_version`).pluck().get()!
  }

  get machine(): string {
    return this.state<string>('machine') ?? ''
  }

  close(): void {
    this.connection.close()
  }
}
