import { memoize } from '../../../shared/collections.ts'
import type { PreferenceKind, Preferences, PreferenceValue } from '../../../shared/contract/preferences.ts'
import type { Level } from '../../../shared/effort.ts'
import { createPricer, type Pricer } from '../../../shared/pricing.ts'
import { allCopies } from '../store/config-copies.ts'
import type { Database } from '../store/database.ts'
import { sessionVariables, type SessionVariable } from '../store/status-line.ts'
import { loadPreferences } from '../store/preferences.ts'
import { shownLevels } from '../store/shown-levels.ts'
import { ConfigIndex } from './audit/config-index.ts'

/** These change every family's figures. The other kinds touch single rounds, or only a view. */
const WIDE_KINDS = ['price', 'projectMerge', 'roleRule', 'holdoutPattern', 'loopProject'] as const
const ROUND_KINDS = ['role', 'verdict', 'stageName', 'superseded'] as const

const NO_PROJECT = '(unknown folder)'
const WORKTREE = /[\\/](?:\.claude[\\/]worktrees|\.worktrees)[\\/].*$/s

/** Everything but the logs that an answer rests on. */
export class Context {
  readonly preferences: Preferences
  readonly price: Pricer
  readonly config: ConfigIndex
  readonly shown: Map<string, Level>
  readonly variables: Map<string, SessionVariable[]>
  private readonly wideState: string

  constructor(db: Database) {
    const copies = allCopies(db)
    this.preferences = loadPreferences(db)
    this.price = createPricer(this.values('price'))
    this.config = new ConfigIndex(copies)
    this.shown = shownLevels(db)
    this.variables = Map.groupBy(sessionVariables(db), ({ sessionId }) => sessionId)
    this.wideState = JSON.stringify([
      WIDE_KINDS.map((kind) => this.preferences[kind]),
      copies.map(({ path, stamp, until, content }) => [path, stamp, until, content.kind === 'place' && content]),
    ])
  }

  private readonly tables = memoize((kind: PreferenceKind) => new Map<string, unknown>(this.preferences[kind]))

  get<K extends PreferenceKind>(kind: K, key: string): PreferenceValue<K> | undefined {
    return this.tables(kind).get(key) as PreferenceValue<K> | undefined
  }

  values<K extends PreferenceKind>(kind: K): PreferenceValue<K>[] {
    return [...this.tables(kind).values()] as PreferenceValue<K>[]
  }

  readonly projectOf = memoize((machine: string) =>
    memoize((cwd: string | null): string => {
      if (!cwd) return NO_PROJECT
      let project = this.config.placeOf(machine, cwd)?.repository ?? cwd.replace(WORKTREE, '')
      for (const seen = new Set<string>(); !seen.has(project); project = this.get('projectMerge', project) ?? project)
        seen.add(project)
      return project
    }),
  )

  /** The ids of the rounds, helpers and sessions whose answers may differ from `older`'s; null if any may. */
  changesSince(older: Context): Set<string> | null {
    if (older.wideState !== this.wideState) return null
    const [before, after] = [older.narrowState(), this.narrowState()]
    const changed = [...before.symmetricDifference(after)]
    return new Set(changed.map((item) => (JSON.parse(item) as [string])[0]))
  }

  private narrowState(): Set<string> {
    const items = [
      ...ROUND_KINDS.flatMap((kind) => (this.preferences[kind] ?? []).map(([key, value]) => [key, kind, value])),
      ...(this.preferences.regroup ?? []).map(([key, value]) => [value.round, key, value]),
      ...this.shown,
      ...this.variables,
    ]
    return new Set(items.map((item) => JSON.stringify(item)))
  }
}
