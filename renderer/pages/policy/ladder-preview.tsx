import { useState, type ReactNode } from 'react'
import type { PolicyView } from '../../../shared/contract/setup.ts'
import { LEVELS, type Level } from '../../../shared/effort.ts'
import type { Loopback } from '../../../shared/policy.ts'
import { EffortBadge } from '../../components/badges.tsx'
import { Card } from '../../components/card.tsx'
import { Select } from '../../components/inputs.tsx'
import { Table } from '../../components/table.tsx'
import { levelAfter, sequencesOf, takesLabel, type Draft, type Sequence } from './draft.ts'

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
            cell: ([, loopbacks]: Sequence) => cell(loopbacks.slice(0, count)),
          })),
        ]}
      />
    </Card>
  )
}
