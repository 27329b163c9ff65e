import { ensure } from '../../../shared/collections.ts'
import type { LevelRecord } from '../../../shared/contract/setup.ts'
import { LEVELS } from '../../../shared/effort.ts'
import { addSpend, noSpend, type Spend } from '../../../shared/spend.ts'
import { typeKey } from '../analysis/audit/config-index.ts'
import type { Scope } from '../analysis/scope.ts'
import type { Run } from '../analysis/work.ts'

/** Each agent's cost at each level, and how its builds fared. */
export function levelRecords(scope: Scope): (agent: string, isWorca: boolean) => LevelRecord[] {
  const tallies = new Map<string, { rounds: number; spend: Spend; checked: number; passed: number }>()
  const tallyOf = ({ round }: Run) =>
    ensure(tallies, `${typeKey(round.type ?? '')} ${round.worca !== null} ${round.level}`, () => ({
      rounds: 0,
      spend: noSpend(),
      checked: 0,
      passed: 0,
    }))
  for (const run of scope.families.flatMap(({ analysis }) => analysis.runs)) {
    const tally = tallyOf(run)
    tally.rounds += 1
    addSpend(tally.spend, run.round)
    if (run.nextVerdict) tally.checked += 1
    if (run.nextVerdict === 'pass') tally.passed += 1
  }
  return (agent, isWorca) =>
    [...LEVELS, null].flatMap((level) => {
      const tally = tallies.get(`${typeKey(agent)} ${isWorca} ${level}`)
      if (!tally) return []
      const { spend, ...counts } = tally
      return [
        {
          level,
          ...counts,
          costPerRoundUsd: spend.costUsd === null || spend.unpricedRequests > 0 ? null : spend.costUsd / tally.rounds,
        },
      ]
    })
}
