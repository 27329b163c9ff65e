import { ascending, ensure, sum } from '../../../shared/collections.ts'
import type { BuildAndVerify, Flag, PassRate, RoundsView, RoundTotal, Stage } from '../../../shared/contract/work.ts'
import { rank } from '../../../shared/effort.ts'
import { addSpend, noSpend, sumSpend, totalTokens, type Spend } from '../../../shared/spend.ts'
import { calendar, inSpan } from '../../../shared/time.ts'
import { MAIN_THREAD } from '../analysis/digest/digest.ts'
import { effortKey } from '../analysis/entries.ts'
import { addRound, noRounds, resultOf, totalsOf } from '../analysis/rounds/stages.ts'
import type { Scope } from '../analysis/scope.ts'
import type { Run, StageWork } from '../analysis/work.ts'
import { byLevel } from './usage.ts'

/** A stage as far as the query shows it. Its result is the one that it had at the end of the period. */
function cut(stage: StageWork & Stage, scope: Scope): typeof stage | null {
  const runs = stage.runs.filter((run) => scope.hasRun(run))
  if (runs.length === stage.runs.length) return stage
  if (runs.length === 0) return null
  const rounds = runs.map(({ round }) => round)
  return {
    ...stage,
    ...totalsOf(rounds),
    rounds,
    runs,
    result: resultOf(stage.runs.filter(({ record }) => record.at < scope.span.until)),
  }
}

function sumTotals(parts: BuildAndVerify[]): BuildAndVerify {
  const sumOf = (totals: RoundTotal[]): RoundTotal => ({
    rounds: sum(totals, ({ rounds }) => rounds),
    ...sumSpend(totals),
  })
  return { build: sumOf(parts.map(({ build }) => build)), verify: sumOf(parts.map(({ verify }) => verify)) }
}

function ratioOf(stages: Stage[]): RoundsView['ratio'] {
  const paired = stages.filter(({ build, verify }) => build.rounds > 0 && verify.rounds > 0)
  const { build, verify } = sumTotals(paired)
  const over = (valueOf: (total: RoundTotal) => number | null): number | null => {
    const [check, built] = [valueOf(verify), valueOf(build)]
    return check === null || !built ? null : check / verify.rounds / (built / build.rounds)
  }
  return {
    tokens: over(({ tokens }) => totalTokens(tokens)),
    costUsd: over(({ costUsd, unpricedRequests }) => (unpricedRequests > 0 ? null : costUsd)),
    stages: paired.length,
    approximate: build.lowerBound || verify.lowerBound,
  }
}

/** Visits each build in scope whose next check gave a verdict. */
export function eachCheckedBuild(scope: Scope, visit: (run: Run, passed: boolean) => void): void {
  for (const { analysis } of scope.families) {
    for (const run of analysis.runs) if (run.nextVerdict && scope.hasRun(run)) visit(run, run.nextVerdict === 'pass')
  }
}

function passRatesOf(scope: Scope): PassRate[] {
  const rates = new Map<string, PassRate>()
  eachCheckedBuild(scope, ({ round: { level, model, worca } }, passed) => {
    const asked = worca !== null
    const rate = ensure(rates, `${level} ${model} ${asked}`, () => ({ level, model, asked, builds: 0, passed: 0 }))
    rate.builds += 1
    rate.passed += Number(passed)
  })
  return [...rates.values()].sort(
    ascending(
      ({ level }) => (level ? rank(level) : 9),
      ({ model }) => model ?? '',
    ),
  )
}

function restOf(scope: Scope): { main: Spend; otherHelpers: Spend } {
  const [main, otherHelpers] = [noSpend(), noSpend()]
  scope.eachEntry((entry) => entry.run === MAIN_THREAD && addSpend(main, entry))
  for (const { analysis } of scope.families) {
    for (const run of analysis.runs) if (!run.stageId && scope.hasRun(run)) addSpend(otherHelpers, run.round)
  }
  return { main, otherHelpers }
}

/** `limit` keeps the newest stages and flags; the totals are always of all. */
export function roundsView(scope: Scope, limit = Infinity): RoundsView {
  const stages: (StageWork & Stage)[] = []
  const flags: Pick<RoundsView, 'breaches' | 'warnings'> = { breaches: [], warnings: [] }
  for (const family of scope.families) {
    const { stages: own, breaches, warnings } = family.analysis
    for (const stage of own) {
      const shown = scope.hasAllOf(family) ? stage : cut(stage, scope)
      if (shown) stages.push(shown)
    }
    for (const flag of breaches) flags.breaches.push(flag)
    for (const flag of warnings) flags.warnings.push(flag)
  }
  stages.sort((a, b) => a.runs[0]!.record.at - b.runs[0]!.record.at)
  const [byDay, byEffort] = [
    new Map<string, RoundsView['byDay'][number]>(),
    new Map<string, RoundsView['byDay'][number]>(),
  ]
  const row = (key: string): RoundsView['byDay'][number] => ({ key, ...noRounds() })
  const dayOf = calendar('day', scope.query.timezone)
  for (const { runs } of stages) {
    for (const { round, record } of runs) {
      addRound(ensure(byDay, dayOf(record.at).key, row), round)
      addRound(ensure(byEffort, effortKey(round.level, round.worca !== null), row), round)
    }
  }

  const totals = sumTotals([...byEffort.values()])
  const newest = <T>(items: T[]): T[] => items.slice(Math.max(0, items.length - limit))
  const shown = new Set(stages.map(({ id }) => id))
  const flagsIn = <Rule>(all: Flag<Rule>[]): Flag<Rule>[] =>
    all
      .filter(({ stageId, at }) => shown.has(stageId) && inSpan(Date.parse(at), scope.span))
      .sort(ascending(({ at }) => at))
  const breaches = flagsIn(flags.breaches)
  const passed = stages.filter(({ result }) => result === 'passed')
  const { main, otherHelpers } = restOf(scope)
  return {
    stages: newest(stages).map(({ runs: _runs, ...stage }) => stage),
    stageCount: stages.length,
    passedStages: passed.length,
    ...totals,
    main,
    otherHelpers,
    whole: sumSpend([totals.build, totals.verify, otherHelpers, main]),
    ratio: ratioOf(stages),
    passedStageCost: sumSpend(passed.flatMap(({ build, verify }) => [build, verify])),
    byDay: [...byDay.values()].sort(ascending(({ key }) => key)),
    byEffort: [...byEffort.values()].sort(byLevel),
    passRates: passRatesOf(scope),
    breaches: newest(breaches),
    breachCount: breaches.length,
    warnings: newest(flagsIn(flags.warnings)),
  }
}
