import { ascending, descending, ensure, mergeByKey } from '../../../shared/collections.ts'
import { ROLE_NAMES } from '../../../shared/contract/labels.ts'
import { isCalendar, type Grouping } from '../../../shared/contract/usage.ts'
import type { Role } from '../../../shared/contract/work.ts'
import { LEVELS } from '../../../shared/effort.ts'
import { modelName } from '../../../shared/models.ts'
import { addSpend, noSpend, sumSpend, totalTokens, type Spend } from '../../../shared/spend.ts'
import { calendar } from '../../../shared/time.ts'
import { effortKey, NO_LEVEL, sessionName, type Entry } from '../analysis/entries.ts'
import type { Family } from '../analysis/family.ts'
import type { Scope } from '../analysis/scope.ts'

/** A way to split spend. */
export interface Dimension {
  keyOf: (entry: Entry, family: Family) => string
  labelOf: (key: string, entry: Entry) => string
}

export function dimensionOf(by: Grouping, { query, ledger }: Scope): Dimension {
  switch (by) {
    case 'project':
      return { keyOf: ({ session }) => session.project, labelOf: (key) => ledger.projectLabels.get(key) ?? key }
    case 'session':
      return { keyOf: ({ session }) => session.id, labelOf: (_, { session }) => sessionName(session) }
    case 'model':
      return { keyOf: ({ model }) => model, labelOf: modelName }
    case 'role':
      return { keyOf: (entry, family) => family.roleOf(entry), labelOf: (key) => ROLE_NAMES[key as Role] }
    case 'effort':
      return {
        keyOf: ({ effort, session }) => effortKey(effort, session.isWorca),
        labelOf: (key) => (key === NO_LEVEL ? 'not recorded' : key),
      }
    default: {
      const spanOf = calendar(by, query.timezone)
      return { keyOf: ({ at }) => spanOf(at).key, labelOf: (key) => key }
    }
  }
}

export interface Group {
  key: string
  /** Any one of its entries. */
  sample: Entry
  spend: Spend
}

/** The scope's spend under each key. `name` stands for `keyOf`. */
export function spendBy(scope: Scope, name: string, keyOf: Dimension['keyOf']): Group[] {
  const parts = scope.tally(`spend by ${name}`, (part) => {
    const groups = new Map<string, Group>()
    part.eachEntry((sample, family) =>
      addSpend(ensure(groups, keyOf(sample, family), (key) => ({ key, sample, spend: noSpend() })).spend, sample),
    )
    return [...groups.values()]
  })
  return mergeGroups(parts.flat())
}

export const mergeGroups = (groups: Group[]): Group[] =>
  mergeByKey(groups, (alike) => ({ ...alike[0]!, spend: sumSpend(alike.map(({ spend }) => spend)) }))

export const spendIn = (scope: Scope): Spend => spendBy(scope, 'nothing', () => '')[0]?.spend ?? noSpend()

export const byLevel = ascending<{ key: string }>(
  ({ key }) => LEVELS.findIndex((level) => key.startsWith(level)) + 1 || 9,
  ({ key }) => key,
)

const byCost = descending<Group>(
  ({ spend }) => spend.costUsd ?? 0,
  ({ spend }) => totalTokens(spend.tokens),
  ({ key }) => key,
)

export function inOrder(groups: Group[], by: Grouping): Group[] {
  if (isCalendar(by)) return groups.sort(ascending(({ key }) => key))
  if (by === 'role') return groups.sort(ascending(({ key }) => Object.keys(ROLE_NAMES).indexOf(key)))
  return groups.sort(by === 'effort' ? byLevel : byCost)
}
