import type { Input } from '../../../shared/contract/calls.ts'
import type { AgentPolicy } from '../../../shared/contract/preferences.ts'
import type { NextEffort, PolicyView } from '../../../shared/contract/setup.ts'
import { modelId, modelName } from '../../../shared/models.ts'
import { applyPolicy, RULE_SETS, type Loopback } from '../../../shared/policy.ts'
import { isBuild, isCheck, resultOf } from '../analysis/rounds/checks.ts'
import type { StageWork } from '../analysis/work.ts'

const LOOPBACK_WORDS: Record<Loopback, string> = {
  'test-failure': 'a failed check',
  'review-changes': "a review's change request",
  replan: 'a new plan',
}

/** The stage that the next round continues: the named one, or after a failure the latest. A passed stage is over. */
function openStage(stages: StageWork[], { stage: name, after }: Input<'nextEffort'>): StageWork | undefined {
  const isNamed = (stage: StageWork): boolean =>
    [stage.name, stage.name.split(':')[0]!, ...stage.runs.map(({ record }) => record.report?.stage ?? '')].some(
      (known) => known.toLowerCase() === name?.trim().toLowerCase(),
    )
  const candidates = name ? stages.filter(isNamed) : after ? stages : []
  const latest = candidates.toSorted((a, b) => a.runs.at(-1)!.record.at - b.runs.at(-1)!.record.at).at(-1)
  return latest?.result === 'passed' ? undefined : latest
}

export function chooseNextEffort(
  { mode, cap, defaultModel }: Pick<PolicyView, 'mode' | 'cap' | 'defaultModel'>,
  agent: AgentPolicy,
  stages: StageWork[],
  input: Input<'nextEffort'>,
): Omit<NextEffort, 'spentBudgets'> {
  const model = modelId(agent.model && agent.model !== 'inherit' ? agent.model : defaultModel)
  const climbs = mode !== 'disabled' && RULE_SETS.loop.builds(agent.name)
  const runs = (climbs && openStage(stages, input)?.runs) || []
  const previous = runs.findLast(isBuild)?.round.level ?? null
  const justFailed = runs.length > 0 && isCheck(runs.at(-1)!) && resultOf(runs) === 'failing'
  const loopback = input.after ?? (justFailed ? 'test-failure' : undefined)
  const { level, base, cappedFrom } = applyPolicy({
    rules: 'loop',
    mode,
    cap,
    agent: agent.name,
    model,
    agentLevel: previous ?? agent.effort,
    label: input.complexity,
    loopbacks: loopback ? [loopback] : [],
  })
  if (!base) return { level, why: `${agent.name} sets no level, so it inherits the session's.` }
  if (!level) return { level, why: `${modelName(model)} takes no effort level.` }
  const start = previous
    ? `The stage's previous build ran at ${previous}`
    : agent.effort
      ? `${agent.name} is set to ${base}`
      : `The task's complexity is ${base}`
  const step =
    climbs && loopback
      ? `, and ${LOOPBACK_WORDS[loopback]} adds ${loopback === 'review-changes' ? 'two rungs' : 'one rung'}`
      : ''
  return { level, why: `${start}${step}${cappedFrom ? `; the cap holds it at ${level}` : ''}. The mode is ${mode}.` }
}
