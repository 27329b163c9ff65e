import { join, sep } from 'node:path'
import { isPresent, sum } from '../../../shared/collections.ts'
import { managedDir, mapPath, typedPath } from '../locations.ts'
import type { Database } from '../store/database.ts'
import { loadPreferences } from '../store/preferences.ts'
import { dropCheckpoints, fileCounts, sourceId, workingFolders } from '../store/sources.ts'
import { changedAmong, compareAll, listingOf } from './changes.ts'
import type { ConfigRoot } from './config-files.ts'
import { scanConfig } from './config-history.ts'
import { FileSearch, type FoundFile } from './find-files.ts'
import { findSources, namesAnySource, type NamedSources, type Source } from './find-sources.ts'
import type { importFiles as ImportFiles, ImportOptions } from './import-files.ts'
import type { Problem } from './read-file.ts'
import { rebuildStale } from './rebuild.ts'
import { isFolder } from './small-files.ts'
import { importSpool } from './spool.ts'

export interface ActiveSource extends Source {
  id: number
}

export const logsFolderOf = (source: Source): string => join(source.path, 'projects')

/** The readers load only when there is something to read. */
const importFiles: typeof ImportFiles = async (db, jobs, options) =>
  jobs.length > 0 ? (await import('./import-files.ts')).importFiles(db, jobs, options) : new Map()

/** Brings the database up to date with the files. Each method returns whether anything changed. */
export class Intake {
  sources: Source[] = []
  active: ActiveSource[] = []
  configRoots: ConfigRoot[] = []
  /** What the last full pass found; kept only for the watcher. */
  onFound: ((files: FoundFile[]) => void) | undefined
  /** Lines that the last full pass skipped. */
  newBadLines = 0
  private fileProblems = new Map<string, Problem>()
  private configProblems = new Map<string, string>()
  private spoolProblems: string[] = []
  private knownFolders = new Set<string>()
  private readonly db: Database
  private readonly dataDir: string
  private readonly named: NamedSources

  constructor(db: Database, dataDir: string, named: NamedSources) {
    this.db = db
    this.dataDir = dataDir
    this.named = named
    this.findSources()
  }

  get problems(): string[] {
    const missing = this.sources
      .filter(({ found, origin }) => !found && origin !== 'default')
      .map(({ path }) => `There is no folder at ${path}. Check the path; it is read as soon as it appears.`)
    const empty = this.active
      .filter(
        (source) => source.kind === 'claude-code' && source.origin !== 'default' && !isFolder(logsFolderOf(source)),
      )
      .map(({ path }) => `${path} has no "projects" folder, so it holds no Claude Code logs yet.`)
    return [
      ...missing,
      ...empty,
      ...this.fileProblems.values().filter(isPresent),
      ...this.configProblems.values(),
      ...this.spoolProblems,
    ]
  }

  /** User and managed folders, whose configuration applies to every project. */
  get sharedRoots(): ConfigRoot[] {
    const user = this.active
      .filter(({ kind }) => kind === 'claude-code')
      .map(({ path }) => ({ root: path, scope: 'user' as const }))
    return namesAnySource(this.named) ? user : [{ root: managedDir(), scope: 'managed' }, ...user]
  }

  findSources(): boolean {
    const before = JSON.stringify(this.sources)
    const { machine } = this.db
    this.sources = findSources(this.named, loadPreferences(this.db))
    this.active = this.sources
      .filter(({ found }) => found)
      .map((source) => ({ ...source, id: sourceId(this.db, { machine, ...source }) }))
    return JSON.stringify(this.sources) !== before
  }

  async everything(options: ImportOptions = {}): Promise<boolean> {
    const { db } = this
    const problemsBefore = this.problems.join()
    const sourcesChanged = this.findSources()
    const search = new FileSearch()
    for (const source of this.active) {
      if (source.kind === 'worca') search.addWorcaRuns(source.path, source.id)
      else search.addLogsUnder(logsFolderOf(source), source.id)
    }
    this.onFound?.(search.files)
    const listing = listingOf(search.files)
    const isKnown = listing === db.state('storedListing')
    const { jobs, unfound } = isKnown ? { jobs: [], unfound: [] } : compareAll(db, search.files)
    const deleted = unfound.filter((path) => this.active.some((source) => path.startsWith(source.path + sep)))
    if (deleted.length > 0 && search.problems.size === 0) db.write(() => dropCheckpoints(db, deleted))

    const badLines = (): number => (jobs.length > 0 ? sum(fileCounts(db), (count) => count.badLines) : 0)
    const badBefore = badLines()
    this.fileProblems = new Map([...search.problems, ...(await importFiles(db, jobs, options))])
    this.newBadLines = badLines() - badBefore
    if (options.signal?.aborted) return false
    if (!isKnown && this.fileProblems.size === 0) db.setState('storedListing', listing)
    const changes = [
      await rebuildStale(db, options.signal),
      !options.signal?.aborted && (await this.config()),
      this.spool(),
    ]
    return sourcesChanged || jobs.length > 0 || changes.includes(true) || this.problems.join() !== problemsBefore
  }

  /** Only the files that `look` adds to the search. */
  async some(look: (search: FileSearch) => void, options: ImportOptions = {}): Promise<boolean> {
    const search = new FileSearch()
    look(search)
    const jobs = changedAmong(this.db, [...new Map(search.files.map((file) => [file.path, file])).values()])
    if (jobs.length === 0) return false
    for (const { path } of jobs) this.fileProblems.delete(path)
    for (const [path, problem] of await importFiles(this.db, jobs, options)) this.fileProblems.set(path, problem)
    await rebuildStale(this.db, options.signal)
    const hasNewFile = jobs.some((job) => !job.checkpoint?.offset)
    if (hasNewFile || workingFolders(this.db).some((folder) => !this.knownFolders.has(folder))) await this.config()
    return true
  }

  async config(watched?: ReadonlySet<string>): Promise<boolean> {
    const mappings = (loadPreferences(this.db).pathMap ?? []).map(([from, to]): [string, string] => [
      from,
      typedPath(to),
    ])
    this.knownFolders = new Set(workingFolders(this.db))
    const folders = [...this.knownFolders].map((logged): [string, string] => [logged, mapPath(logged, mappings)])
    const { changed, roots, problems } = await scanConfig(this.db, {
      roots: this.sharedRoots,
      workingFolders: folders,
      watched,
    })
    this.configRoots = roots
    for (const [from, to] of mappings)
      if (!isFolder(to))
        problems.set(to, `${from} is mapped to ${to}, where there is no folder. Correct it under Settings.`)
    this.configProblems = problems
    return changed
  }

  spool(): boolean {
    const before = this.spoolProblems.join()
    this.spoolProblems = []
    const changed = importSpool(this.db, this.dataDir, (problem) => this.spoolProblems.push(problem))
    return changed || this.spoolProblems.join() !== before
  }
}
