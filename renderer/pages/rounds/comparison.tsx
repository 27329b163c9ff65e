import { useState, type ReactNode } from 'react'
import type { Role, RoundsView } from '../../../shared/contract/work.ts'
import { formatCost, formatCount, formatRatio, formatTokens } from '../../../shared/format.ts'
import { modelName } from '../../../shared/models.ts'
import type { Spend } from '../../../shared/spend.ts'
import { EffortBadge, Swatch } from '../../components/badges.tsx'
import { Card } from '../../components/card.tsx'
import { CopyTables } from '../../components/copy-tables.tsx'
import { Segments } from '../../components/inputs.tsx'
import { CostMeter, costName, costShare } from '../../components/meter.tsx'
import { Table, type Column } from '../../components/table.tsx'
import { change, go } from '../../state/route.ts'

interface Part extends Spend {
  role?: Role
  name: string
  rounds?: number
}

export function Parts({ view: { build, verify, otherHelpers, main, whole } }: { view: RoundsView }): ReactNode {
  const parts: Part[] = [
    { role: 'build', name: 'Build', ...build },
    { role: 'verify', name: 'Verify', ...verify },
    { role: 'other', name: 'Other helpers', ...otherHelpers },
    { role: 'main', name: 'Main thread', ...main },
  ]
  const [building, checking] = [costShare(build, whole), costShare(verify, whole)]
  return (
    <Card
      name="Parts of the whole"
      title={
        building === null || checking === null
          ? 'The shares of building and checking are not known without a price'
          : `Building took ${formatRatio(building)} of the ${costName(whole)}, and checking ${formatRatio(checking)}`
      }
      actions={<CopyTables />}
    >
      <Table<Part>
        label="Parts of the whole"
        rows={parts}
        total={{ name: 'Total', ...whole }}
        onOpen={({ role }) => go('/usage', role === 'other' ? { by: 'role' } : { role, by: 'session' })}
        columns={[
          {
            head: 'Part',
            cell: ({ role, name }) => (role ? <Swatch colour={`var(--role-${role})`}>{name}</Swatch> : name),
            isText: true,
          },
          { head: 'Rounds', cell: ({ rounds }) => (rounds === undefined ? '' : formatCount(rounds)), isFigure: true },
          {
            head: 'Tokens a round',
            cell: (part) => (part.rounds ? formatTokens(part, formatCount, part.rounds) : ''),
            isFigure: true,
          },
          { head: 'Cost a round', cell: (part) => (part.rounds ? formatCost(part, part.rounds) : ''), isFigure: true },
          { head: 'Tokens', cell: (part) => formatTokens(part, formatCount), isFigure: true },
          { head: 'Cost', cell: (part) => formatCost(part), isFigure: true },
          {
            head: 'Share',
            cell: (part) =>
              part.role ? (
                <CostMeter name={part.name} part={part} whole={whole} colour={`var(--role-${part.role})`} />
              ) : (
                ''
              ),
          },
        ]}
      />
    </Card>
  )
}

type Row = RoundsView['byDay'][number]

const columnsFor = (role: 'build' | 'verify', name: string): Column<Row>[] => [
  { head: `${name}s`, cell: (row) => formatCount(row[role].rounds), isFigure: true },
  { head: `${name} tokens`, cell: (row) => formatTokens(row[role]), isFigure: true },
  { head: `${name} cost`, cell: (row) => formatCost(row[role]), isFigure: true },
]

export function ByLevelOrDay({ view }: { view: RoundsView }): ReactNode {
  const [by, setBy] = useState<'effort' | 'day'>('effort')
  return (
    <Card
      name="Build against verify"
      title={`Build against verify, by ${by}`}
      span={7}
      actions={
        <>
          <Segments
            label="Group by"
            value={by}
            choices={[
              ['effort', 'Effort'],
              ['day', 'Day'],
            ]}
            onChange={setBy}
          />
          <CopyTables />
        </>
      }
    >
      <Table
        label={`Build against verify, by ${by}`}
        rows={by === 'day' ? view.byDay.toReversed() : view.byEffort}
        onOpen={({ key }) => change(by === 'day' ? { since: key, until: key } : { effort: key })}
        columns={[
          { head: by === 'day' ? 'Day' : 'Effort', cell: ({ key }) => (key === 'none' ? 'not recorded' : key) },
          ...columnsFor('build', 'Build'),
          ...columnsFor('verify', 'Check'),
        ]}
      />
    </Card>
  )
}

export function PassRates({ view: { passRates } }: { view: RoundsView }): ReactNode {
  return (
    <Card title="Builds that passed their next check" span={5} actions={<CopyTables />}>
      {passRates.length === 0 ? (
        <p className="quiet">No build has been followed by a verdict yet.</p>
      ) : (
        <Table
          label="Pass rates"
          rows={passRates}
          columns={[
            { head: 'Built at', cell: ({ level, asked }) => <EffortBadge level={level} asked={asked} /> },
            { head: 'Model', cell: ({ model }) => model && modelName(model), isText: true },
            { head: 'Passed', cell: ({ passed, builds }) => formatRatio(passed / builds), isFigure: true },
            {
              head: 'Sample',
              cell: ({ passed, builds }) => `${formatCount(passed)} of ${formatCount(builds)}`,
              isFigure: true,
            },
          ]}
        />
      )}
    </Card>
  )
}
