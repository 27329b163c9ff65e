import { join } from 'node:path'
import { sum } from '../../shared/collections.ts'
import type { Query } from '../../shared/contract/query.ts'
import type { EngineStatus, SourceHealth } from '../../shared/contract/setup.ts'
import { DIGEST_VERSION } from './analysis/digest/digest.ts'
import { Ledger } from './analysis/ledger.ts'
import { projectsNamed } from './analysis/names.ts'
import { Scope } from './analysis/scope.ts'
import { Inbox } from './inbox.ts'
import { namesAnySource, type NamedSources, type Source } from './ingest/find-sources.ts'
import type { ImportOptions } from './ingest/import-files.ts'
import { Intake } from './ingest/intake.ts'
import { isFolder } from './ingest/small-files.ts'
import { mapPath, typedPath } from './locations.ts'
import { recoveryOf } from './store/backups.ts'
import type { Database } from './store/database.ts'
import { adoptDigestVersion } from './store/digests.ts'
import { openDatabase, replaceDamaged } from './store/open.ts'
import { fileCounts, filesWithBadLines } from './store/sources.ts'

export interface WorkspaceOptions extends NamedSources {
  dataDir: string
  /** The build's `out` folder, which holds the reader thread and the status line script. */
  outDir: string
  sample?: boolean
}

/** One database with its sources: all that a command or a window works on. */
export class Workspace {
  readonly options: WorkspaceOptions
  readonly db: Database
  readonly intake: Intake
  readonly inbox: Inbox
  /** Goes up whenever an answer may have changed. */
  version = 0
  caughtUp = false
  progress: EngineStatus['progress'] = null
  /** What went wrong in the background, by subject. */
  readonly troubles = new Map<string, string>()
  private ledger: Ledger | undefined

  constructor(options: WorkspaceOptions, db = openDatabase(options.dataDir)) {
    this.options = options
    this.db = db
    try {
      adoptDigestVersion(db, DIGEST_VERSION)
      this.intake = new Intake(db, options.dataDir, options)
    } catch (error) {
      db.close()
      throw error
    }
    this.inbox = new Inbox(this)
  }

  /** Sets the damaged database aside, and starts again with an empty one. */
  static replacingDamaged(options: WorkspaceOptions, damagedId?: bigint): Workspace {
    return new Workspace(options, replaceDamaged(options.dataDir, damagedId))
  }

  get readerScript(): string {
    return join(this.options.outDir, 'main', 'reader-thread.cjs')
  }

  async catchUp(options: ImportOptions = {}): Promise<boolean> {
    const changed = await this.intake.everything({ readerScript: this.readerScript, ...options })
    if (options.signal?.aborted) return false
    this.caughtUp = true
    return this.inbox.read() || changed
  }

  /** Answers from one consistent state of the database. */
  read<T>(view: (ledger: Ledger) => T): T {
    return this.db.read(() => {
      const ledger = (this.ledger ??= new Ledger(this.db))
      if (ledger.refresh(namesAnySource(this.options) ? this.intake.active.map(({ id }) => id) : null))
        this.version += 1
      return view(ledger)
    })
  }

  within<T>(query: Query, view: (scope: Scope) => T): T {
    return this.read((ledger) => view(new Scope(ledger, query)))
  }

  /** Where a project lies on this machine, given its name, or its path in the logs or as typed. */
  folderOf(project: string): string {
    return this.read((ledger) => {
      const isPath = /[\\/]/.test(project) || isFolder(typedPath(project))
      const logged = isPath ? project : (projectsNamed(ledger, project)[0] ?? project)
      return typedPath(mapPath(logged, ledger.context.preferences.pathMap ?? []))
    })
  }

  get problems(): string[] {
    return [...this.troubles.values(), ...this.intake.problems, ...this.inbox.problems]
  }

  get recovery(): EngineStatus['recovery'] {
    return recoveryOf(this.db, this.options.dataDir)
  }

  status(): EngineStatus {
    const { db, intake, options } = this
    return this.read(({ shelves, sources }) => {
      const counts = fileCounts(db)
      const healthOf = (source: Source): SourceHealth => {
        const own = counts.filter(
          ({ source: id }) => sources.get(id)?.path === source.path && sources.get(id)?.kind === source.kind,
        )
        return { ...source, files: sum(own, ({ files }) => files), badLines: sum(own, ({ badLines }) => badLines) }
      }
      const earlier = [...sources.values()]
        .filter(({ path, machine }) => machine !== db.machine || !intake.sources.some((source) => source.path === path))
        .map(({ kind, path, machine }) => ({
          kind,
          path: machine === db.machine ? path : `${machine}:${path}`,
          origin: 'history' as const,
          found: false,
        }))
      return {
        sample: options.sample ?? false,
        dataDir: options.dataDir,
        inbox: this.inbox.folder,
        hasData: shelves.length > 0,
        caughtUp: this.caughtUp,
        progress: this.progress,
        sources: [...intake.sources, ...(namesAnySource(options) ? [] : earlier)].map(healthOf),
        badFiles: counts.some(({ badLines }) => badLines > 0) ? filesWithBadLines(db) : [],
        problems: this.problems,
        recovery: this.recovery,
      }
    })
  }

  close(): void {
    this.db.close()
  }
}
