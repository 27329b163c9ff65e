import { sum } from '../../../shared/collections.ts'
import type { Budget, BudgetStatus } from '../../../shared/contract/plan.ts'
import { UserError } from '../../../shared/errors.ts'
import { baseName, formatPercent, formatUsd } from '../../../shared/format.ts'
import { calendarSpan, inSpan } from '../../../shared/time.ts'
import type { Ledger } from '../analysis/ledger.ts'
import { isSameTopic, subjectOf } from '../analysis/rounds/topics.ts'
import { projectsNamed } from '../analysis/names.ts'
import { Scope } from '../analysis/scope.ts'
import { planShareOf } from './plan-share.ts'
import { spendIn } from './dimensions.ts'

const WARN_AT = 0.8
/** The next round is taken to cost what these many recent ones did on average. */
const RECENT_ROUNDS = 10
const CALENDAR_NAMES = { day: 'Today', week: 'This week', month: 'This month' }
const SMALL_NUMBERS = ['no', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine']

function recentRoundCost({ families }: Pick<Scope, 'families'>): number | null {
  const costs = families
    .toReversed()
    .values()
    .flatMap(({ analysis }) => analysis.runs.toReversed())
    .flatMap(({ stageId, round, helper }) =>
      stageId && round.costUsd && !helper.record.unfinished ? [round.costUsd] : [],
    )
    .take(RECENT_ROUNDS)
    .toArray()
  return costs.length > 0 ? sum(costs, (cost) => cost) / costs.length : null
}

function roundsLeftWords(rounds: number | null): string {
  if (rounds === null || rounds > 99) return ''
  if (rounds === 0) return ' Another round may not fit.'
  return ` About ${SMALL_NUMBERS[rounds] ?? rounds} more ${rounds === 1 ? 'round fits' : 'rounds fit'}.`
}

/** Null for a project or stage with nothing on record. */
function scopeOf(ledger: Ledger, { scope, target }: Budget, now: number, timezone?: string): Scope | null {
  if (scope !== 'project' && scope !== 'stage') return new Scope(ledger, {}, calendarSpan(now, scope, timezone))
  try {
    return new Scope(ledger, { [scope]: target })
  } catch (error) {
    if (error instanceof UserError) return null
    throw error
  }
}

function statusOf(ledger: Ledger, id: string, budget: Budget, now: number, timezone?: string): BudgetStatus {
  const { scope: kind, target = '', unit, cap } = budget
  const scope = scopeOf(ledger, budget, now, timezone)
  const stage = scope?.families[0]?.analysis.stages.find((each) => kind === 'stage' && each.id === scope.picks.stage)
  const outside = ledger.context
    .values('outsideRound')
    .filter((round) =>
      kind === 'project'
        ? round.project === (scope?.picks.project ?? target)
        : kind === 'stage'
          ? round.stage === target
          : inSpan(Date.parse(round.at), scope!.span),
    )
  const spend = scope && spendIn(scope)
  const share = unit === 'percent' && scope ? planShareOf(scope) : null
  const loggedUsd = spend?.costUsd ?? 0
  const used =
    unit === 'usd'
      ? loggedUsd + sum(outside, ({ billedUsd, estimateUsd }) => billedUsd ?? estimateUsd)
      : share && share.explainedPercent + share.unexplainedPercent
  const approximate =
    unit === 'percent' ||
    Boolean(spend?.lowerBound || spend?.unpricedRequests) ||
    outside.some(({ billedUsd }) => billedUsd === undefined)

  const roundUsd = recentRoundCost(scope?.picks.project || stage ? scope! : ledger)
  const perRound =
    roundUsd &&
    (unit === 'usd' ? roundUsd : share && loggedUsd ? (roundUsd * share.explainedPercent) / loggedUsd : null)
  const roundsLeft = used !== null && perRound ? Math.max(0, Math.floor((cap - used) / perRound)) : null
  const state = used === null ? 'unknown' : used >= cap ? 'spent' : used >= cap * WARN_AT ? 'warning' : 'ok'
  const format = unit === 'usd' ? formatUsd : formatPercent
  const amount = `${approximate ? 'About ' : ''}${format(used)} of ${format(cap)}${unit === 'percent' ? ' of the weekly limit' : ''}`
  return {
    ...budget,
    id,
    name:
      kind === 'project'
        ? `Project ${baseName(target)}`
        : kind === 'stage'
          ? `Stage ${stage?.name ?? target}`
          : CALENDAR_NAMES[kind],
    used,
    approximate,
    state,
    roundsLeft,
    period: kind === 'project' || kind === 'stage' ? '' : calendarSpan(now, kind, timezone).key,
    words:
      used === null
        ? 'No plan readings cover it yet.'
        : state === 'spent'
          ? `${amount}: spent.`
          : `${amount} used.${roundsLeftWords(roundsLeft)}`,
  }
}

export const budgetStatuses = (ledger: Ledger, now: number, timezone?: string): BudgetStatus[] =>
  (ledger.context.preferences.budget ?? []).map(([id, budget]) => statusOf(ledger, id, budget, now, timezone))

/** The spent budgets that bear on more work in a folder: the calendar's, its project's, and that of the stage that `work` names or continues. */
export function spentBudgets(ledger: Ledger, folder: string, work = '', timezone?: string): BudgetStatus[] {
  const spent = budgetStatuses(ledger, Date.now(), timezone).filter(({ state }) => state === 'spent')
  if (spent.length === 0) return []
  const [project] = projectsNamed(ledger, folder)
  const stages = project ? new Scope(ledger, { project }).families.flatMap(({ analysis }) => analysis.stages) : []
  const latest = stages.sort((a, b) => a.runs.at(-1)!.record.at - b.runs.at(-1)!.record.at).at(-1)
  const next = subjectOf(work)
  const continues = (stage: (typeof stages)[number]): boolean => {
    const own = subjectOf(stage.name)
    if (next.label) return next.label === own.label
    if (next.topic.length > 0 && own.topic.length > 0 && isSameTopic(next.topic, own.topic)) return true
    return stage === latest && (next.topic.length === 0 || next.isRepair)
  }
  const isUnderWay = (target = ''): boolean =>
    stages.some(
      (stage) => stage.result !== 'passed' && stage.rounds.some(({ id }) => id === target) && continues(stage),
    )
  return spent.filter(({ scope, target }) =>
    scope === 'project'
      ? projectsNamed(ledger, target!)[0] === project && project
      : scope !== 'stage' || isUnderWay(target),
  )
}
