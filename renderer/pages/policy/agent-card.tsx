import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { unique } from '../../../shared/collections.ts'
import type { AgentPolicy } from '../../../shared/contract/preferences.ts'
import type { LevelRecord, PolicyView } from '../../../shared/contract/setup.ts'
import { asLevel, fitToLadder, LEVELS, rank } from '../../../shared/effort.ts'
import { formatCount, formatRatio, formatUsd } from '../../../shared/format.ts'
import { modelName } from '../../../shared/models.ts'
import { effortControl, floorOf, RULE_SETS } from '../../../shared/policy.ts'
import { EffortBadge, Pill } from '../../components/badges.tsx'
import { Card } from '../../components/card.tsx'
import { Select, type Choice } from '../../components/inputs.tsx'
import { Table } from '../../components/table.tsx'
import { modelOf } from './draft.ts'

const DEFAULT: Choice = ['', '(default)']

interface Props {
  policy: PolicyView
  agent: AgentPolicy
  history: LevelRecord[]
  onChange: (agent: AgentPolicy) => void
}

/** What the model will really do with the level, where that is not the obvious. */
function caveatOf(policy: PolicyView, agent: AgentPolicy): string | null {
  const model = modelOf(policy, agent)
  const [control, fitted] = [
    effortControl(model),
    agent.effort && fitToLadder(agent.effort, RULE_SETS[policy.rules].ladder(model)),
  ]
  if (control !== 'levels')
    return control === 'none'
      ? `Effort does nothing on ${model}.`
      : `On ${model}, effort only turns thinking on or off.`
  if (fitted === agent.effort) return null
  return fitted
    ? `${modelName(model)} runs ${agent.effort} as ${fitted}.`
    : `${modelName(model)} takes no effort level.`
}

export function AgentCard({ policy, agent, history, onChange }: Props): ReactNode {
  const { name, model, maxTurns, effort } = agent
  const floor = floorOf(name)
  const models = unique([...Object.keys(policy.models), ...(model ? [model] : [])]).map((alias): Choice => [
    alias,
    modelName(modelOf(policy, { ...agent, model: alias })),
  ])
  const warning = floor && effort && rank(effort) < rank(floor) && (
    <Pill tone="warn" Icon={TriangleAlert} title="Advice only: you can still save">
      Below its floor of {floor}
    </Pill>
  )
  return (
    <Card name={`Agent ${name}`} title={name} hint={caveatOf(policy, agent)} actions={warning}>
      <div className="agent-fields">
        <div>
          <span className="label">Effort</span>
          <Select
            label={`Effort of ${name}`}
            value={effort ?? ''}
            choices={[DEFAULT, ...LEVELS.map((level): Choice => [level, level])]}
            onChange={(level) => onChange({ ...agent, effort: asLevel(level) })}
          />
        </div>
        <div>
          <span className="label">Model</span>
          <Select
            label={`Model of ${name}`}
            value={model ?? ''}
            choices={[DEFAULT, ...models]}
            onChange={(alias) => onChange({ ...agent, model: alias || null })}
          />
        </div>
        <div>
          <span className="label">Max turns</span>
          <input
            type="number"
            min={1}
            aria-label={`Max turns of ${name}`}
            placeholder="(default)"
            value={maxTurns ?? ''}
            onChange={({ target }) =>
              onChange({ ...agent, maxTurns: Math.max(0, Math.floor(target.valueAsNumber)) || null })
            }
          />
        </div>
      </div>
      {history.length === 0 ? (
        <p className="hint">No rounds of this agent are on record yet.</p>
      ) : (
        <Table
          label={`History of ${name}`}
          rows={history}
          columns={[
            {
              head: 'Your history',
              cell: ({ level }) =>
                level ? <EffortBadge level={level} asked={policy.rules === 'worca'} /> : 'no level',
            },
            { head: 'Rounds', cell: ({ rounds }) => formatCount(rounds), isFigure: true },
            { head: 'Cost each', cell: ({ costPerRoundUsd }) => formatUsd(costPerRoundUsd), isFigure: true },
            {
              head: 'Passed',
              cell: ({ checked, passed }) =>
                checked > 0 ? `${formatRatio(passed / checked)} of ${formatCount(checked)}` : null,
              isFigure: true,
            },
          ]}
        />
      )}
    </Card>
  )
}
