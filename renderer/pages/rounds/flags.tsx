import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { RULE_NAMES } from '../../../shared/contract/labels.ts'
import type { RoundsView } from '../../../shared/contract/work.ts'
import { formatTime, plural } from '../../../shared/format.ts'
import { Pill } from '../../components/badges.tsx'
import { Card } from '../../components/card.tsx'
import { CopyTables } from '../../components/copy-tables.tsx'
import { Table } from '../../components/table.tsx'
import { change, showHelper, useFilters } from '../../state/route.ts'

export function Flags({ view: { breaches, breachCount, warnings } }: { view: RoundsView }): ReactNode {
  const { timezone } = useFilters()
  const flags = [
    ...breaches.toReversed().map((flag) => ({ ...flag, isBreach: true })),
    ...warnings.toReversed().map((flag) => ({ ...flag, isBreach: false })),
  ]
  if (flags.length === 0) return null
  return (
    <Card
      name="The loop's rules"
      title={
        breachCount > 0
          ? `${plural(breachCount, 'breach', 'breaches')} of the loop's rules`
          : "Warnings from the loop's rules"
      }
      hint={breachCount > breaches.length && `The latest ${breaches.length} are listed`}
      actions={<CopyTables />}
    >
      <Table
        label="Breaches and warnings"
        rows={flags}
        onOpen={({ helperKey, stageId }) => (helperKey ? showHelper(helperKey) : change({ stage: stageId }))}
        columns={[
          {
            head: 'Rule',
            cell: ({ rule, isBreach }) => (
              <Pill tone={isBreach ? 'bad' : 'warn'} Icon={isBreach ? TriangleAlert : undefined}>
                {RULE_NAMES[rule]}
              </Pill>
            ),
          },
          { head: 'Evidence', cell: ({ evidence }) => <span className="wraps">{evidence}</span>, isText: true },
          { head: 'When', cell: ({ at }) => <span className="quiet">{formatTime(at, 'moment', timezone)}</span> },
        ]}
      />
    </Card>
  )
}
