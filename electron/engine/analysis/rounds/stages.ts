import type { BuildAndVerify, Round } from '../../../../shared/contract/work.ts'
import { capitalise } from '../../../../shared/format.ts'
import { addSpend, noSpend } from '../../../../shared/spend.ts'
import type { Context } from '../context.ts'
import type { Run, StageWork } from '../work.ts'
import { isBuild, resultOf } from './checks.ts'
import { subjectOfRun } from './grouping.ts'

function nameOf(runs: Run[]): string {
  const [first] = runs as [Run]
  if (first.round.worca) return first.helper.session.title ?? first.helper.session.id
  const subjects = runs.map(subjectOfRun)
  const label = subjects.find((subject) => subject.label)?.label
  const name = (
    subjects.find((subject) => subject.name && !subject.isRepair) ?? subjects.find((subject) => subject.name)
  )?.name
  if (label) return name && isBuild(first) && !first.record.report?.stage ? `${label}: ${name}` : label
  return capitalise(name ?? first.round.description ?? 'Unnamed stage')
}

export const noRounds = (): BuildAndVerify => ({
  build: { rounds: 0, ...noSpend() },
  verify: { rounds: 0, ...noSpend() },
})

export function addRound(into: BuildAndVerify, round: Round): void {
  const total = round.role === 'build' ? into.build : into.verify
  total.rounds += 1
  addSpend(total, round)
}

export function totalsOf(rounds: Round[]): BuildAndVerify {
  const totals = noRounds()
  for (const round of rounds) addRound(totals, round)
  return totals
}

export function stageOf(runs: Run[], inLoop: boolean, context: Context): StageWork {
  const rounds = runs.map(({ round }) => round)
  const { round, helper } = runs[0]!
  return {
    id: round.id,
    name: rounds.map(({ id }) => context.get('stageName', id)).find(Boolean) ?? nameOf(runs),
    project: helper.session.project,
    sessionId: round.sessionId,
    startedAt: round.startedAt,
    result: resultOf(runs),
    supersededAt: rounds.find(({ id }) => context.get('superseded', id))?.id ?? null,
    inLoop,
    ...totalsOf(rounds),
    rounds,
    runs,
  }
}
