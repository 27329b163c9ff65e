import { dirname, join, sep } from 'node:path'
import { watch, type FSWatcher } from 'chokidar'
import { DAY } from '../../../shared/time.ts'
import { codeOf } from '../failures.ts'
import { below } from '../locations.ts'
import { configFolderOf } from './config-files.ts'
import type { FileSearch, FoundFile } from './find-files.ts'
import { worcaRunFolders } from './find-sources.ts'
import { logsFolderOf, type ActiveSource, type Intake } from './intake.ts'
import { isFolder } from './small-files.ts'

export interface WatchHints {
  logs: (look: (search: FileSearch) => void) => void
  config: (path: string) => void
  /** The status line's spool or the inbox. */
  ownFiles: () => void
  /** A folder that was missing is there now. */
  appeared: () => void
  failed: (message: string) => void
}

/** Sessions quiet for longer get no watch of their own: a year of them would use up the system's watches. */
const DORMANT_AFTER_MS = 2 * DAY
/** A missing folder cannot be watched, so it is looked for this often. */
const AWAIT_EVERY_MS = 1000
const CONFIG_NAMES = /^(agents|skills)(\/|$)|^settings(\.local)?\.json$/

/** `project/session` for a session's transcript, its folder, or anything in that folder. */
const sessionOf = (relative: string): string =>
  relative
    .split('/', 2)
    .join('/')
    .replace(/\.jsonl$/i, '')

/** Turns file system events into hints of where to look. A hint is never trusted to be complete. */
export class Watcher {
  private watchers: FSWatcher[] = []
  private watched = ''
  private hasFailed = false
  /** By the path of the session's folder. */
  private readonly awake = new Map<string, ActiveSource>()
  private readonly logWatchers = new Map<number, FSWatcher>()
  private awaiting: NodeJS.Timeout | undefined
  private readonly intake: Intake
  private readonly ownPaths: string[]
  private readonly hints: WatchHints

  constructor(intake: Intake, ownPaths: string[], hints: WatchHints) {
    this.intake = intake
    this.ownPaths = ownPaths
    this.hints = hints
    intake.onFound = (files) => this.noteRecent(files)
  }

  /** Looks at the sessions that were active lately, for the timed check. */
  readonly lookAtRecent = (search: FileSearch): void => {
    for (const [folder, source] of this.awake) this.lookAtSession(search, folder, source)
  }

  /** Starts again if there are other folders to watch than before. */
  update(): void {
    const { sources, active, configRoots } = this.intake
    const logs = active.filter((source) => source.kind === 'claude-code' && isFolder(logsFolderOf(source)))
    const projects = active
      .filter(({ kind }) => kind === 'worca')
      .map((source) => ({ source, folders: worcaRunFolders(source.path) }))
    const runs = projects.map(({ source, folders }) => ({ source, folders: folders.filter(isFolder) }))
    this.awaitFolders([
      ...sources.map((source) => (source.found && source.kind === 'claude-code' ? logsFolderOf(source) : source.path)),
      ...projects.flatMap(({ folders }) => folders),
    ])
    const config = configRoots.map(configFolderOf).filter(isFolder)
    const wanted = JSON.stringify([logs, runs, config])
    if (this.hasFailed || wanted === this.watched) return
    void this.stopWatching()
    this.watched = wanted

    for (const source of logs) this.watchLogs(source)
    for (const { source, folders } of runs) {
      const look = (): void => this.hints.logs((search) => search.addWorcaRuns(source.path, source.id))
      this.start(folders, { depth: 1 }, look).on('ready', look)
    }
    const isOther = (path: string): boolean =>
      !config.some((folder) => below(folder, path) === '' || CONFIG_NAMES.test(below(folder, path) ?? ''))
    this.start(
      config,
      { depth: 4, ignored: (path) => isOther(path) || path.includes('node_modules') },
      this.hints.config,
    )
    this.start(this.ownPaths, { depth: 0 }, this.hints.ownFiles).on('ready', this.hints.ownFiles)
  }

  close(): Promise<void> {
    clearInterval(this.awaiting)
    return this.stopWatching()
  }

  private async stopWatching(): Promise<void> {
    this.logWatchers.clear()
    await Promise.all(this.watchers.splice(0).map((watcher) => watcher.close()))
  }

  private awaitFolders(folders: string[]): void {
    clearInterval(this.awaiting)
    const missing = folders.filter((folder) => !isFolder(folder))
    this.awaiting = setInterval(() => {
      if (!missing.some(isFolder)) return
      clearInterval(this.awaiting)
      this.hints.appeared()
    }, AWAIT_EVERY_MS)
  }

  /** The watcher passed over this session's helpers while it was dormant. */
  private watchHelpers(folder: string, source: ActiveSource): void {
    const [watcher, helpers] = [this.logWatchers.get(source.id), join(folder, 'subagents')]
    if (watcher && isFolder(helpers) && !watcher.getWatched()[helpers]) watcher.add(helpers)
  }

  private noteRecent(files: FoundFile[]): void {
    const since = Date.now() - DORMANT_AFTER_MS
    const before = new Set(this.awake.keys())
    this.awake.clear()
    for (const source of this.intake.active) {
      const root = logsFolderOf(source)
      // With the newest few hundred, the timed check stays cheap even when every file was just copied here.
      const recent = files
        .filter((file) => file.source === source.id && file.modifiedAt > since)
        .sort((a, b) => b.modifiedAt - a.modifiedAt)
      for (const { path } of recent.slice(0, 200)) {
        const relative = below(root, path)
        if (relative) this.awake.set(join(root, sessionOf(relative)), source)
      }
    }
    for (const [folder, source] of this.awake) if (!before.has(folder)) this.watchHelpers(folder, source)
  }

  private lookAtSession(search: FileSearch, folder: string, { id }: ActiveSource): void {
    search.addLog(`${folder}.jsonl`, id)
    search.addLogsUnder(folder, id)
  }

  private watchLogs(source: ActiveSource): void {
    const root = logsFolderOf(source)
    const isDormant = (path: string): boolean => {
      const relative = below(root, path) ?? ''
      return relative.split('/').length > 2 && !this.awake.has(join(root, sessionOf(relative)))
    }
    const watcher = this.start(
      [root],
      { ignored: (path) => isDormant(path) || path.endsWith(`${sep}tool-results`) },
      (path, isFile) => {
        const relative = below(root, path)
        if (!relative?.includes('/')) return this.hints.logs((search) => search.addLogsUnder(path, source.id))
        const folder = join(root, sessionOf(relative))
        if (this.awake.has(folder) && isFile) return this.hints.logs((search) => search.addLog(path, source.id))
        this.awake.set(folder, source)
        this.watchHelpers(folder, source)
        return this.hints.logs((search) => this.lookAtSession(search, folder, source))
      },
    )
    this.logWatchers.set(source.id, watcher)
    // What changed while the watcher was starting.
    watcher.on('ready', () => this.hints.logs(this.lookAtRecent))
  }

  private start(
    paths: string[],
    options: Parameters<typeof watch>[1],
    onChange: (path: string, isFile: boolean) => void,
  ): FSWatcher {
    const watcher = watch(paths, { ignoreInitial: true, atomic: false, ignorePermissionErrors: true, ...options })
      .on('all', (event, path) => onChange(path, !event.endsWith('Dir')))
      .on('error', (error) => {
        if (this.hasFailed || !/^(ENOSPC|EMFILE|ENFILE)$/.test(codeOf(error))) return
        this.hasFailed = true
        void this.stopWatching()
        this.hints.failed(
          `The system has no file watches left (${codeOf(error)}) for ${dirname(paths[0]!)}, so the logs are polled every few seconds instead. ` +
            'To mend it, raise fs.inotify.max_user_watches or the limit on open files, and start Effortscope again.',
        )
      })
    this.watchers.push(watcher)
    return watcher
  }
}
