import type { HelperFilter, Input, Results } from '../../../shared/contract/calls.ts'
import type { HelperSort } from '../../../shared/contract/choices.ts'
import type { Helper, HelperDetail } from '../../../shared/contract/work.ts'
import { rank, type Level } from '../../../shared/effort.ts'
import { UserError } from '../../../shared/errors.ts'
import { totalTokens } from '../../../shared/spend.ts'
import type { Family } from '../analysis/family.ts'
import type { Ledger } from '../analysis/ledger.ts'
import type { Scope } from '../analysis/scope.ts'
import { findingIdOf, occurrencesIn } from './audit.ts'
import { matcherFor } from './search.ts'

const height = (level: Level | null): number => (level ? rank(level) : -1)

const SORT_KEYS: Record<HelperSort, (helper: Helper) => string | number> = {
  started: ({ startedAt }) => startedAt,
  description: ({ description }) => description?.toLowerCase() ?? '',
  project: ({ project }) => project,
  role: ({ role }) => role,
  model: ({ model }) => model ?? '',
  configured: ({ effort }) => height(effort.configured),
  ran: ({ effort }) => height(effort.ran),
  claimed: ({ effort }) => height(effort.claimed),
  status: ({ effort }) => effort.status,
  verdict: ({ verdict }) => verdict ?? '',
  tokens: ({ tokens }) => totalTokens(tokens),
  cost: ({ costUsd }) => costUsd ?? -1,
}

function filterOf(scope: Scope, { search, finding, ...effort }: HelperFilter): (helper: Helper) => boolean {
  const matches = search ? matcherFor(search) : null
  const hit =
    finding &&
    new Set(
      occurrencesIn(scope)
        .filter((one) => findingIdOf(one) === finding)
        .map(({ helper }) => helper?.view),
    )
  const wanted = Object.entries(effort).filter(([, value]) => value !== undefined) as [keyof typeof effort, unknown][]
  return (helper) =>
    wanted.every(([key, value]) => helper.effort[key] === value) &&
    (!hit || hit.has(helper)) &&
    (!matches || matches(helper.description, helper.type, helper.id, helper.project, helper.model))
}

export function helpersView(
  scope: Scope,
  { filter = {}, sort, limit }: Omit<Input<'helpers'>, 'query'>,
): Results['helpers'] {
  let helpers = scope
    .tally('helpers', (part) => part.helpers())
    .flat()
    .sort((a, b) => a.startedAt - b.startedAt)
    .map(({ view }) => view)
    .filter(filterOf(scope, filter))
  if (sort && sort.by !== 'started') {
    const keyed = helpers.map((helper) => ({ helper, key: SORT_KEYS[sort.by](helper) }))
    helpers = keyed.sort((a, b) => (a.key === b.key ? 0 : a.key < b.key ? -1 : 1)).map(({ helper }) => helper)
  }
  if (sort?.descending) helpers.reverse()
  return { helpers: helpers.slice(0, limit), count: helpers.length }
}

const helperKeysOf = ({ analysis }: Family): string[] => analysis.helpers.map(({ view }) => view.key)

export function helperView(ledger: Ledger, key: string): HelperDetail {
  const family = ledger.familyWith(key, helperKeysOf)
  if (!family)
    throw new UserError(`No helper has the id ${key}. It may have been forgotten, or belong to another folder.`)
  const helper = family.analysis.helpers.find(({ view }) => view.key === key)!
  const requests = family.requests().filter(({ run }) => family.analysis.runs[run]?.helper === helper)
  return {
    helper: helper.view,
    rounds: helper.runs.map(({ round }) => round),
    stageId: helper.runs.find(({ stageId }) => stageId)?.stageId ?? null,
    requests: requests.map((request) => family.detailOf(request)),
  }
}
