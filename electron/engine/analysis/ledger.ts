import { ensure } from '../../../shared/collections.ts'
import { baseName } from '../../../shared/format.ts'
import { changeMark } from '../store/change-mark.ts'
import type { Database } from '../store/database.ts'
import { digestRevisions, rollupsAfter } from '../store/digests.ts'
import { listSources, type StoredSource } from '../store/sources.ts'
import { Context } from './context.ts'
import type { Rollup } from './digest/records.ts'
import { Family } from './family.ts'

function labelProjects({ families }: Ledger): Map<string, string> {
  const projects = new Set<string>()
  for (const { sessions } of families) for (const { project } of sessions) projects.add(project)
  const namesakes = Map.groupBy(projects, baseName)
  return new Map(
    [...projects].map((project) => [
      project,
      namesakes.get(baseName(project))!.length > 1 ? project : baseName(project),
    ]),
  )
}

/** The database's derived rows, held in memory. A refresh loads only the families that changed. */
export class Ledger {
  readonly db: Database
  context: Context
  sources = new Map<number, StoredSource>()
  families: Family[] = []
  private readonly byRevision = new Map<number, Family>()
  private newestRevision = 0
  private contextRevision: number | undefined
  private shownSources = ''
  private mark = ''
  private readonly remembered = new Map<unknown, unknown>()

  constructor(db: Database) {
    this.db = db
    this.contextRevision = db.state<number>('contextRevision')
    this.context = new Context(db)
  }

  /** Call inside a read transaction. With `onlySources`, the rest of the history is left out. */
  refresh(onlySources: number[] | null): boolean {
    const { db, byRevision } = this
    const mark = `${changeMark(db)} ${onlySources}`
    if (mark === this.mark) return false
    this.sources = new Map(listSources(db).map((source) => [source.id, source]))
    let changed = this.refreshContext() || this.shownSources !== String(onlySources)
    this.shownSources = String(onlySources)

    if (byRevision.size > 0) {
      const stored = new Set(digestRevisions(db))
      for (const revision of byRevision.keys()) if (!stored.has(revision)) changed = byRevision.delete(revision)
    }
    for (const [revision, rollup] of rollupsAfter(db, this.newestRevision)) {
      byRevision.set(revision, new Family(this, revision, JSON.parse(rollup) as Rollup))
      this.newestRevision = revision
      changed = true
    }
    this.mark = mark
    if (!changed) return false
    this.families = [...byRevision.values()]
      .filter(({ sources }) => !onlySources || sources.some((source) => onlySources.includes(source)))
      .sort(
        (a, b) =>
          a.sessions[0]!.startedAt - b.sessions[0]!.startedAt || (a.sessions[0]!.id < b.sessions[0]!.id ? -1 : 1),
      )
    this.remembered.clear()
    return true
  }

  /** Each project's folder name, or its whole path where two share a name. */
  get projectLabels(): Map<string, string> {
    return this.remember(labelProjects)
  }

  /** Works something out once for each state of the ledger. */
  remember<T>(compute: (ledger: Ledger) => T): T {
    return ensure(this.remembered, compute, () => compute(this)) as T
  }

  /** Audits families ahead of need, for about this long. Returns whether all are done. */
  analyseFor(ms: number): boolean {
    const deadline = performance.now() + ms
    return this.families.every((family) => family.isAnalysed || (family.analysis && performance.now() < deadline))
  }

  private refreshContext(): boolean {
    const revision = this.db.state<number>('contextRevision')
    if (revision === this.contextRevision) return false
    const older = this.context
    this.contextRevision = revision
    this.context = new Context(this.db)
    const ids = this.context.changesSince(older)
    if (!ids) {
      this.byRevision.clear()
      this.newestRevision = 0
    } else if (ids.size > 0) for (const family of this.byRevision.values()) family.resetIfAbout(ids)
    return true
  }
}
