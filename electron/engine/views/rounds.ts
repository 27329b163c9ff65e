import { ascending, ensure } from '../../../shared/collections.ts'
import type { Flag, PassRate, RoundsView, RoundTotal, Stage } from '../../../shared/contract/work.ts'
import { rank } from '../../../shared/effort.ts'
import { addSpend, noSpend, sumSpend, totalTokens, type Spend } from '../../../shared/spend.ts'
import { calendar, inSpan } from '../../../shared/time.ts'
import { MAIN_THREAD } from '../analysis/digest/digest.ts'
import { effortKey } from '../analysis/entries.ts'
import { addRound, isBuild, nextVerdicts, noRounds, resultOf, totalsOf } from '../analysis/rounds/stages.ts'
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

function ratioOf(stages: Stage[]): RoundsView['ratio'] {
  const paired = stages.filter(({ build, verify }) => build.rounds > 0 && verify.rounds > 0)
  const { build, verify } = totalsOf(paired.flatMap(({ rounds }) => rounds))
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
    for (const { runs, verify, build } of analysis.stages) {
      if (verify.rounds === 0 || build.rounds === 0) continue
      for (const [run, verdict] of nextVerdicts(runs))
        if (verdict && isBuild(run) && scope.hasRun(run)) visit(run, verdict === 'pass')
    }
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
  const stages = scope.families
    .flatMap(({ analysis }) => analysis.stages.flatMap((stage) => cut(stage, scope) ?? []))
    .sort(ascending(({ startedAt }) => startedAt))
  const totals = noRounds()
  const [byDay, byEffort] = [
    new Map<string, RoundsView['byDay'][number]>(),
    new Map<string, RoundsView['byDay'][number]>(),
  ]
  const row = (key: string): RoundsView['byDay'][number] => ({ key, ...noRounds() })
  const dayOf = calendar('day', scope.query.timezone)
  for (const { runs } of stages) {
    for (const { round, record } of runs) {
      addRound(totals, round)
      addRound(ensure(byDay, dayOf(record.at).key, row), round)
      addRound(ensure(byEffort, effortKey(round.level, round.worca !== null), row), round)
    }
  }

  const newest = <T>(items: T[]): T[] => items.slice(Math.max(0, items.length - limit))
  const shown = new Set(stages.map(({ id }) => id))
  const flagsIn = <Rule>(flags: Flag<Rule>[]): Flag<Rule>[] =>
    flags
      .filter(({ stageId, at }) => shown.has(stageId) && inSpan(Date.parse(at), scope.span))
      .sort(ascending(({ at }) => at))
  const breaches = flagsIn(scope.families.flatMap(({ analysis }) => analysis.breaches))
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
    warnings: newest(flagsIn(scope.families.flatMap(({ analysis }) => analysis.warnings))),
  }
}
