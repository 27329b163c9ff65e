import { useState, type ReactNode } from 'react'
import type { PlanShare, PlanView } from '../../../shared/contract/plan.ts'
import { capitalise, formatPercent } from '../../../shared/format.ts'
import { DAY, iso } from '../../../shared/time.ts'
import { ownColour } from '../../charts/colours.ts'
import { Card } from '../../components/card.tsx'
import { CopyTables } from '../../components/copy-tables.tsx'
import { Segments } from '../../components/inputs.tsx'
import { Meter } from '../../components/meter.tsx'
import { Table } from '../../components/table.tsx'
import { go, NO_FILTERS } from '../../state/route.ts'

const SHARE_KINDS = (['project', 'stage', 'role', 'effort'] as const).map((kind) => [kind, capitalise(kind)] as const)

function weekStart(windows: PlanView['windows']): string {
  const { refilledAt, resetsAt } = windows.find(({ name, state }) => name === 'seven_day' && state !== 'reset')!
  return refilledAt ?? iso(Date.parse(resetsAt) - 7 * DAY)
}

export function Share({ share, windows }: { share: PlanShare; windows: PlanView['windows'] }): ReactNode {
  const [by, setBy] = useState<keyof PlanShare['by']>('project')
  const rows = [
    ...share.by[by],
    ...(share.unexplainedPercent > 0
      ? [
          {
            key: '',
            label: 'Not explained by these logs (another device, or the web)',
            percent: share.unexplainedPercent,
          },
        ]
      : []),
  ]
  const top = share.by[by][0]
  return (
    <Card
      name="Plan share"
      title={top ? `${top.label} used about ${formatPercent(top.percent)} of the week` : 'What used the week'}
      hint="An estimate, from the readings and the cost of the requests between them"
      actions={
        <>
          <Segments label="Share by" value={by} choices={SHARE_KINDS} onChange={setBy} />
          <CopyTables />
        </>
      }
    >
      <Table
        label={`Plan share by ${by}`}
        rows={rows}
        onOpen={({ key }) =>
          go(by === 'stage' ? '/rounds' : '/usage', {
            ...NO_FILTERS,
            since: weekStart(windows),
            [by]: key,
            by: 'session',
          })
        }
        columns={[
          { head: capitalise(by), cell: ({ label }) => label, isText: true },
          { head: 'Estimated share', cell: ({ percent }) => formatPercent(percent), isFigure: true },
          {
            head: 'Of the week',
            cell: ({ key, label, percent }) => (
              <Meter label={label} share={percent / 100} colour={ownColour(by, key)} />
            ),
          },
        ]}
      />
    </Card>
  )
}
