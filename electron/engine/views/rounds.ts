import { ascending, ensure, lastOf, mergeByKey, sum } from '../../../shared/collections.ts'
import type { BuildAndVerify, Flag, RoundsView, RoundTotal, Stage } from '../../../shared/contract/work.ts'
import { addSpend, noSpend, sumSpend, totalTokens, type Spend } from '../../../shared/spend.ts'
import { calendar, inSpan, type CalendarSpan } from '../../../shared/time.ts'
import { MAIN_THREAD } from '../analysis/digest/placement.ts'
import { effortKey } from '../analysis/entries.ts'
import { resultOf } from '../analysis/rounds/checks.ts'
import { addRound, noRounds, totalsOf } from '../analysis/rounds/stages.ts'
import type { Scope } from '../analysis/scope.ts'
import type { StageWork } from '../analysis/work.ts'
import { byLevel } from './dimensions.ts'
import { passRatesOf } from './pass-rates.ts'

type Row = RoundsView['byDay'][number]
type StageTotals = BuildAndVerify & { stages: number }

/** A stage as far as the query shows it. Its result is the one that it had at the end of the period. */
function cut(stage: StageWork & Stage, scope: Scope): (StageWork & Stage)[] {
  const runs = stage.runs.filter((run) => scope.hasRun(run))
  if (runs.length === stage.runs.length) return [stage]
  if (runs.length === 0) return []
  const rounds = runs.map(({ round }) => round)
  const result = resultOf(stage.runs.filter(({ record }) => record.at < scope.span.until))
  return [{ ...stage, ...totalsOf(rounds), rounds, runs, result }]
}

function sumTotals(parts: BuildAndVerify[]): BuildAndVerify {
  const sumOf = (totals: RoundTotal[]): RoundTotal => ({
    rounds: sum(totals, ({ rounds }) => rounds),
    ...sumSpend(totals),
  })
  return { build: sumOf(parts.map(({ build }) => build)), verify: sumOf(parts.map(({ verify }) => verify)) }
}

const totalsOfStages = (stages: Stage[]): StageTotals => ({ ...sumTotals(stages), stages: stages.length })
const sumStageTotals = (parts: StageTotals[]): StageTotals => ({
  ...sumTotals(parts),
  stages: sum(parts, ({ stages }) => stages),
})
const mergeRows = (rows: Row[]): Row[] => mergeByKey(rows, (alike) => ({ key: alike[0]!.key, ...sumTotals(alike) }))

function ratioOf({ build, verify, stages }: StageTotals): RoundsView['ratio'] {
  const over = (valueOf: (total: RoundTotal) => number | null): number | null => {
    const [check, built] = [valueOf(verify), valueOf(build)]
    return check === null || !built ? null : check / verify.rounds / (built / build.rounds)
  }
  return {
    tokens: over(({ tokens }) => totalTokens(tokens)),
    costUsd: over(({ costUsd, unpricedRequests }) => (unpricedRequests > 0 ? null : costUsd)),
    stages,
    approximate: build.lowerBound || verify.lowerBound,
  }
}

function spendOutsideStages(scope: Scope): { main: Spend; otherHelpers: Spend } {
  const [main, otherHelpers] = [noSpend(), noSpend()]
  scope.eachEntry((entry) => entry.run === MAIN_THREAD && addSpend(main, entry))
  for (const { analysis } of scope.families) {
    for (const run of analysis.runs) if (!run.stageId && scope.hasRun(run)) addSpend(otherHelpers, run.round)
  }
  return { main, otherHelpers }
}

function countRounds(scope: Scope, dayOf: (at: number) => CalendarSpan) {
  const analyses = scope.families.map(({ analysis }) => analysis)
  const stages = analyses.flatMap((analysis) => analysis.stages.flatMap((stage) => cut(stage, scope)))
  const [byDay, byEffort] = [new Map<string, Row>(), new Map<string, Row>()]
  const emptyRow = (key: string): Row => ({ key, ...noRounds() })
  for (const { round, record } of stages.flatMap(({ runs }) => runs)) {
    addRound(ensure(byDay, dayOf(record.at).key, emptyRow), round)
    addRound(ensure(byEffort, effortKey(round.level, round.worca !== null), emptyRow), round)
  }
  const shown = new Set(stages.map(({ id }) => id))
  const isShown = ({ stageId, at }: Flag<unknown>): boolean => shown.has(stageId) && inSpan(Date.parse(at), scope.span)
  return {
    stages: stages.map((stage) => ({ at: stage.runs[0]!.record.at, stage })),
    paired: totalsOfStages(stages.filter(({ build, verify }) => build.rounds > 0 && verify.rounds > 0)),
    passed: totalsOfStages(stages.filter(({ result }) => result === 'passed')),
    byDay: [...byDay.values()],
    byEffort: [...byEffort.values()],
    breaches: analyses.flatMap(({ breaches }) => breaches.filter(isShown)),
    warnings: analyses.flatMap(({ warnings }) => warnings.filter(isShown)),
    ...spendOutsideStages(scope),
  }
}

/** `limit` keeps the newest stages and flags; the totals are always of all. */
export function roundsView(scope: Scope, limit = Infinity): RoundsView {
  const dayOf = calendar('day', scope.query.timezone)
  const parts = scope.tally('rounds', (part) => countRounds(part, dayOf))
  const newest = <T extends { at: number | string }>(items: T[]): T[] =>
    limit > 0 ? lastOf(items.sort(ascending(({ at }) => at)), limit) : []
  const stages = parts.flatMap((part) => part.stages)
  const breaches = parts.flatMap((part) => part.breaches)
  const byEffort = mergeRows(parts.flatMap((part) => part.byEffort)).sort(byLevel)
  const totals = sumTotals(byEffort)
  const passed = sumStageTotals(parts.map((part) => part.passed))
  const main = sumSpend(parts.map((part) => part.main))
  const otherHelpers = sumSpend(parts.map((part) => part.otherHelpers))
  return {
    stages: newest(stages).map(({ stage: { runs: _runs, ...stage } }) => stage),
    stageCount: stages.length,
    passedStages: passed.stages,
    ...totals,
    main,
    otherHelpers,
    whole: sumSpend([totals.build, totals.verify, otherHelpers, main]),
    ratio: ratioOf(sumStageTotals(parts.map((part) => part.paired))),
    passedStageCost: sumSpend([passed.build, passed.verify]),
    byDay: mergeRows(parts.flatMap((part) => part.byDay)).sort(ascending(({ key }) => key)),
    byEffort,
    passRates: passRatesOf(scope),
    breaches: newest(breaches),
    breachCount: breaches.length,
    warnings: newest(parts.flatMap((part) => part.warnings)),
  }
}
