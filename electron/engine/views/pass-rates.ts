import { ascending, mergeByKey, sum } from '../../../shared/collections.ts'
import type { PassRate } from '../../../shared/contract/work.ts'
import { rank } from '../../../shared/effort.ts'
import type { Scope } from '../analysis/scope.ts'
import type { Run } from '../analysis/work.ts'

type KeyedRate = PassRate & { key: string }

/** The builds in scope whose next check gave a verdict. */
const checkedBuilds = (scope: Scope): Run[] =>
  scope.families.flatMap(({ analysis }) => analysis.runs.filter((run) => run.nextVerdict && scope.hasRun(run)))

function rateOf({ round: { level, model, worca }, nextVerdict }: Run): KeyedRate {
  const asked = worca !== null
  return { key: `${level} ${model} ${asked}`, level, model, asked, builds: 1, passed: Number(nextVerdict === 'pass') }
}

const mergeRates = (rates: KeyedRate[]): KeyedRate[] =>
  mergeByKey(rates, (alike) => ({
    ...alike[0]!,
    builds: sum(alike, ({ builds }) => builds),
    passed: sum(alike, ({ passed }) => passed),
  }))

export const passRatesOf = (scope: Scope): PassRate[] =>
  mergeRates(scope.tally('pass rates', (part) => mergeRates(checkedBuilds(part).map(rateOf))).flat())
    .map(({ key: _key, ...rate }) => rate)
    .sort(
      ascending(
        ({ level }) => (level ? rank(level) : 9),
        ({ model }) => model ?? '',
      ),
    )
