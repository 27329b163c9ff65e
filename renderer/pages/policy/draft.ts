import type { Input } from '../../../shared/contract/calls.ts'
import type { AgentPolicy } from '../../../shared/contract/preferences.ts'
import type { PolicyView } from '../../../shared/contract/setup.ts'
import type { Level } from '../../../shared/effort.ts'
import { applyPolicy, RULE_SETS, type Loopback, type PolicyResult } from '../../../shared/policy.ts'

export type Draft = Pick<Input<'savePolicy'>, 'mode' | 'cap' | 'agents'>

export type Sequence = [name: string, Loopback[]]

const [TEST, REVIEW] = ['test-failure', 'review-changes'] as const
const SEQUENCES: Sequence[] = [
  ['Tests keep failing', [TEST, TEST, TEST]],
  ['Reviews keep asking', [REVIEW, REVIEW, REVIEW]],
  ['Test, review, test', [TEST, REVIEW, TEST]],
  ['Review, test, test', [REVIEW, TEST, TEST]],
]
const PLANNER_SEQUENCES: Sequence[] = [['The plan keeps coming back', ['replan', 'replan', 'replan']]]

export const modelOf = ({ models, defaultModel }: PolicyView, { model }: AgentPolicy): string =>
  model && Object.hasOwn(models, model) ? models[model]! : (model ?? defaultModel)
export const sequencesOf = ({ rules }: PolicyView, { name }: AgentPolicy): Sequence[] =>
  rules === 'worca' && name === 'planner' ? PLANNER_SEQUENCES : SEQUENCES
export const takesLabel = ({ rules }: PolicyView, { mode }: Draft, { name, effort }: AgentPolicy): boolean =>
  mode === 'adaptive' && !effort && RULE_SETS[rules].builds(name)

export const levelAfter = (
  policy: PolicyView,
  { mode, cap }: Draft,
  agent: AgentPolicy,
  loopbacks: Loopback[],
  label: Level,
): PolicyResult =>
  applyPolicy({
    rules: policy.rules,
    mode,
    cap,
    agent: agent.name,
    model: modelOf(policy, agent),
    agentLevel: agent.effort,
    label,
    loopbacks,
  })

/** The agents that a single failure takes from below max to max, on a task labelled high. */
export function agentsThatJump(policy: PolicyView, draft: Draft): string[] {
  const jumps = (agent: AgentPolicy): boolean =>
    levelAfter(policy, draft, agent, [], 'high').level !== 'max' &&
    sequencesOf(policy, agent).some(([, [first]]) => levelAfter(policy, draft, agent, [first!], 'high').level === 'max')
  return draft.agents.filter(jumps).map(({ name }) => name)
}

export const draftOf = ({ mode, cap, agents }: PolicyView): Draft => ({
  mode,
  cap,
  agents: agents.map(({ history: _history, ...agent }) => agent),
})
