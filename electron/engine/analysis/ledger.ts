import { ascending, ensure, unique } from '../../../shared/collections.ts'
import { baseName } from '../../../shared/format.ts'
import type { Database } from '../store/database.ts'
import { digestRevisions, rollupsAfter } from '../store/digests.ts'
import { listSources, type StoredSource } from '../store/sources.ts'
import { Context } from './context.ts'
import type { Rollup } from './digest/records.ts'
import { byStart, Family } from './family.ts'
import { Shelf, shelfKeyOf } from './shelf.ts'

function labelProjects({ shelves }: Ledger): Map<string, string> {
  const projects = unique(shelves.flatMap(({ sampleSessions }) => sampleSessions.map(({ project }) => project)))
  const namesakes = Map.groupBy(projects, baseName)
  return new Map(
    projects.map((project) => [project, namesakes.get(baseName(project))!.length > 1 ? project : baseName(project)]),
  )
}

const listFamilies = ({ shelves }: Ledger): Family[] => shelves.flatMap(({ families }) => families).sort(byStart)

/** The database's derived rows, held in memory. A refresh loads only the families that changed. */
export class Ledger {
  readonly db: Database
  context: Context
  sources = new Map<number, StoredSource>()
  /** In an order that does not depend on the order of reading, so neither do sums of dollars. */
  shelves: Shelf[] = []
  private readonly shelvesByKey = new Map<string, Shelf>()
  private readonly byRevision = new Map<number, Family>()
  private newestRevision = 0
  private contextRevision: number | undefined
  private shownSources = ''
  private changeMark = ''
  private readonly remembered = new Map<unknown, unknown>()

  constructor(db: Database) {
    this.db = db
    this.contextRevision = db.state<number>('contextRevision')
    this.context = new Context(db)
  }

  /** Call inside a read transaction. With `onlySources`, the rest of the history is left out. */
  refresh(onlySources: number[] | null): boolean {
    const { db } = this
    const { changeMark } = db
    const showsOthers = this.shownSources !== String(onlySources)
    if (changeMark === this.changeMark && !showsOthers) return false
    if (showsOthers) this.unload()
    this.sources = new Map(listSources(db).map((source) => [source.id, source]))
    const hasNewContext = this.refreshContext()
    const hasNewFamilies = this.refreshFamilies(onlySources)
    this.shownSources = String(onlySources)
    this.changeMark = changeMark
    if (!showsOthers && !hasNewContext && !hasNewFamilies) return false
    this.shelves = [...this.shelvesByKey].sort(ascending(([key]) => key)).map(([, shelf]) => shelf)
    this.remembered.clear()
    return true
  }

  /** In order of start. */
  get families(): Family[] {
    return this.remember(listFamilies)
  }

  /** Each project's folder name, or its whole path where two share a name. */
  get projectLabels(): Map<string, string> {
    return this.remember(labelProjects)
  }

  /** Works something out once for each state of the ledger. */
  remember<T>(compute: (ledger: Ledger) => T): T {
    return ensure(this.remembered, compute, () => compute(this)) as T
  }

  /** The family that has this id among its `idsOf`. Each shelf lists its ids on first use. */
  familyWith(id: string, idsOf: (family: Family) => string[]): Family | undefined {
    const index = (families: Family[]): Map<string, Family> =>
      new Map(families.flatMap((family) => idsOf(family).map((own) => [own, family] as const)))
    return this.shelves
      .toReversed()
      .values()
      .map((shelf) => shelf.remember(idsOf, index).get(id))
      .find(Boolean)
  }

  private unload(): void {
    this.shelvesByKey.clear()
    this.byRevision.clear()
    this.newestRevision = 0
  }

  private refreshContext(): boolean {
    const revision = this.db.state<number>('contextRevision')
    if (revision === this.contextRevision) return false
    const older = this.context
    this.context = new Context(this.db)
    this.contextRevision = revision
    const ids = this.context.changesSince(older)
    if (!ids) this.unload()
    else if (ids.size > 0) for (const shelf of this.shelvesByKey.values()) shelf.resetIfAbout(ids)
    return true
  }

  private refreshFamilies(onlySources: number[] | null): boolean {
    const { db, byRevision, shelvesByKey } = this
    const added: Family[] = []
    let newest = this.newestRevision
    for (const [revision, json] of rollupsAfter(db, newest)) {
      const rollup = JSON.parse(json) as Rollup
      if (!onlySources || rollup.sources.some((source) => onlySources.includes(source)))
        added.push(new Family(this, revision, rollup))
      newest = revision
    }
    const stored = new Set(byRevision.size > 0 ? digestRevisions(db) : [])
    const gone = [...byRevision.keys()].filter((revision) => !stored.has(revision))

    const arrivals = Map.groupBy(added, shelfKeyOf)
    for (const key of unique([...arrivals.keys(), ...gone.map((revision) => shelfKeyOf(byRevision.get(revision)!))])) {
      const kept = shelvesByKey.get(key)?.families.filter(({ revision }) => stored.has(revision)) ?? []
      const families = kept.concat(arrivals.get(key) ?? [])
      if (families.length > 0) shelvesByKey.set(key, new Shelf(families))
      else shelvesByKey.delete(key)
    }
    for (const revision of gone) byRevision.delete(revision)
    for (const family of added) byRevision.set(family.revision, family)
    this.newestRevision = newest
    return added.length + gone.length > 0
  }
}
