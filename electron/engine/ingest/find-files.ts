import { readdirSync, realpathSync, statSync } from 'node:fs'
import { basename, join, sep } from 'node:path'
import { LIMITS } from '../../../shared/limits.ts'
import { explain, isMissing } from '../failures.ts'
import { logKindOf } from '../sources/claude-code/layout.ts'
import { worcaRunFolders } from './find-sources.ts'
import { namesIn, statOrNull } from './small-files.ts'

export interface FoundFile {
  path: string
  kind: 'transcript' | 'meta' | 'worca-run'
  source: number
  size: number
  modifiedAt: number
  /** The project of a worca run. */
  project?: string
}

/** Collects log files, and a message for each place that could not be read. */
export class FileSearch {
  readonly files: FoundFile[] = []
  readonly problems = new Map<string, string>()
  private readonly followed = new Set<string>()

  addLog(path: string, source: number, name = basename(path)): void {
    const kind = logKindOf(name)
    if (kind) this.add(path, kind, source)
  }

  addLogsUnder(folder: string, source: number, depth = 0): void {
    if (depth > LIMITS.folderDepth) return
    this.attempt(folder, () => {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        const path = folder + sep + entry.name
        if (entry.isDirectory()) this.addLogsUnder(path, source, depth + 1)
        else if (entry.isSymbolicLink()) this.follow(path, source, depth)
        else this.addLog(path, source, entry.name)
      }
    })
  }

  addWorcaRuns(project: string, source: number): void {
    for (const folder of worcaRunFolders(project)) {
      for (const name of namesIn(folder)) {
        if (name.startsWith('.')) continue
        const path = name.endsWith('.json') ? join(folder, name) : join(folder, name, 'status.json')
        this.add(path, 'worca-run', source, project)
      }
    }
  }

  /** A link to a file is read under its own name, as Claude Code's own are; a folder is entered once. */
  private follow(link: string, source: number, depth: number): void {
    const stats = statOrNull(link)
    if (stats?.isFile()) this.addLog(link, source)
    if (!stats?.isDirectory()) return
    const target = realpathSync.native(link)
    if (this.followed.has(target) || (link + sep).startsWith(target + sep)) return
    this.followed.add(target)
    this.addLogsUnder(link, source, depth + 1)
  }

  private add(path: string, kind: FoundFile['kind'], source: number, project?: string): void {
    this.attempt(path, () => {
      const stats = statSync(path)
      if (stats.isFile())
        this.files.push({ path, kind, source, project, size: stats.size, modifiedAt: fileTime(stats) })
    })
  }

  private attempt(path: string, action: () => void): void {
    try {
      action()
    } catch (error) {
      if (!isMissing(error)) this.problems.set(path, explain(error, path))
    }
  }
}

/** In whole milliseconds, so that it compares equal after a trip through the database. */
export const fileTime = (stats: { mtimeMs: number }): number => Math.floor(stats.mtimeMs)
