import { useState, type ReactNode } from 'react'
import type { Input } from '../../../shared/contract/calls.ts'
import type { AgentPolicy } from '../../../shared/contract/preferences.ts'
import type { PolicyView } from '../../../shared/contract/setup.ts'
import { LEVELS, type Level } from '../../../shared/effort.ts'
import { applyPolicy, RULE_SETS, type Loopback, type PolicyResult } from '../../../shared/policy.ts'
import { EffortBadge } from '../../components/badges.tsx'
import { Card } from '../../components/card.tsx'
import { Select } from '../../components/inputs.tsx'
import { Table } from '../../components/table.tsx'

export type Draft = Pick<Input<'savePolicy'>, 'mode' | 'cap' | 'agents'>

const [TEST, REVIEW] = ['test-failure', 'review-changes'] as const
const SEQUENCES: [name: string, Loopback[]][] = [
  ['Tests keep failing', [TEST, TEST, TEST]],
  ['Reviews keep asking', [REVIEW, REVIEW, REVIEW]],
  ['Test, review, test', [TEST, REVIEW, TEST]],
  ['Review, test, test', [REVIEW, TEST, TEST]],
]
const PLANNER_SEQUENCES: typeof SEQUENCES = [['The plan keeps coming back', ['replan', 'replan', 'replan']]]

export const modelOf = ({ models, defaultModel }: PolicyView, { model }: AgentPolicy): string =>
  model && Object.hasOwn(models, model) ? models[model]! : (model ?? defaultModel)
const sequencesOf = ({ rules }: PolicyView, { name }: AgentPolicy): typeof SEQUENCES =>
  rules === 'worca' && name === 'planner' ? PLANNER_SEQUENCES : SEQUENCES
const takesLabel = ({ rules }: PolicyView, { mode }: Draft, { name, effort }: AgentPolicy): boolean =>
  mode === 'adaptive' && !effort && RULE_SETS[rules].builds(name)

const levelAfter = (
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

/** The agents that a single failure takes from below max to max, on any task label up to high. */
export function agentsThatJump(policy: PolicyView, draft: Draft): string[] {
  const jumps = (agent: AgentPolicy, label: Level): boolean =>
    levelAfter(policy, draft, agent, [], label).level !== 'max' &&
    sequencesOf(policy, agent).some(([, [first]]) => levelAfter(policy, draft, agent, [first!], label).level === 'max')
  return draft.agents.filter((agent) => jumps(agent, 'high')).map(({ name }) => name)
}

export function LadderPreview({
  policy,
  draft,
  first,
}: {
  policy: PolicyView
  draft: Draft
  first: string | undefined
}): ReactNode {
  const [name, setName] = useState(first)
  const [label, setLabel] = useState<Level>('medium')
  const agent = draft.agents.find((one) => one.name === name) ?? draft.agents[0]!
  const cell = (loopbacks: Loopback[]): ReactNode => {
    const { level, cappedFrom } = levelAfter(policy, draft, agent, loopbacks, label)
    return level ? (
      <>
        <EffortBadge level={level} />
        {cappedFrom && (
          <span className="quiet" title={`Capped from ${cappedFrom}`}>
            {' '}
            cap
          </span>
        )}
      </>
    ) : (
      <span className="quiet">default</span>
    )
  }
  const actions = (
    <>
      {takesLabel(policy, draft, agent) && (
        <Select
          label="Task complexity"
          value={label}
          choices={LEVELS.map((level) => [level, `A ${level} task`])}
          onChange={setLabel}
        />
      )}
      <Select
        label="Agent to preview"
        value={agent.name}
        choices={draft.agents.map((one) => [one.name, one.name])}
        onChange={setName}
      />
    </>
  )
  return (
    <Card
      name="Preview"
      title="Where failures lead"
      hint={
        policy.rules === 'worca'
          ? "By worca's rules, which multiply a step by the loopbacks so far"
          : 'One rung for a failed test, two for a review'
      }
      span={7}
      actions={actions}
    >
      <Table
        label={`Levels of ${agent.name}`}
        rows={sequencesOf(policy, agent)}
        columns={[
          { head: 'When', cell: ([title]) => title, isText: true },
          ...['First try', 'Second', 'Third', 'Fourth'].map((head, count) => ({
            head,
            cell: ([, loopbacks]: (typeof SEQUENCES)[number]) => cell(loopbacks.slice(0, count)),
          })),
        ]}
      />
    </Card>
  )
}
