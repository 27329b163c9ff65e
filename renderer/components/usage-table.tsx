import type { ReactNode } from 'react'
import { isCalendar, type Grouping, type UsageRow, type UsageView } from '../../shared/contract/usage.ts'
import { capitalise, formatCost, formatCount, formatShort, formatTokens } from '../../shared/format.ts'
import type { Spend } from '../../shared/spend.ts'
import { DAY, iso } from '../../shared/time.ts'
import { ownColour } from '../charts/colours.ts'
import { go, type RouteParameters } from '../state/route.ts'
import { CostMeter } from './meter.tsx'
import { Table, type Column } from './table.tsx'
import { TOKEN_COLUMNS } from './token-columns.ts'

/** A row opens what lies behind it: the same page, narrowed to that row and grouped more finely. */
function openRow({ key }: UsageRow, by: Grouping): void {
  const lastDay = by === 'week' ? iso(Date.parse(key) + 6 * DAY).slice(0, 10) : key
  const narrowed: RouteParameters = isCalendar(by) ? { since: key, until: lastDay } : { [by]: key }
  go('/usage', { ...narrowed, by: by === 'session' ? 'role' : by === 'week' || by === 'month' ? 'day' : 'session' })
}

const DETAILS: Column<Spend>[] = [
  { head: 'Requests', cell: ({ requests }) => formatCount(requests), isFigure: true },
  ...TOKEN_COLUMNS,
]

/** Without `onMore` it is a brief list of the first rows, with no details and no total. */
export function UsageTable({
  view: { rows, rowCount, totals },
  by,
  onMore,
}: {
  view: UsageView
  by: Grouping
  onMore?: () => void
}): ReactNode {
  return (
    <Table<UsageRow>
      label={`Usage by ${by}`}
      rows={isCalendar(by) ? rows.toReversed() : rows}
      total={onMore && { ...totals, key: '', label: 'Total' }}
      more={onMore && { count: rowCount, onMore }}
      onOpen={(row) => openRow(row, by)}
      columns={[
        { head: capitalise(by), cell: ({ label }) => label, isText: true },
        ...(onMore ? DETAILS.map((column) => ({ ...column, isExtra: true })) : []),
        { head: 'Tokens', cell: (row) => formatTokens(row, onMore ? formatCount : formatShort), isFigure: true },
        { head: 'Cost', cell: (row) => formatCost(row), isFigure: true },
        {
          head: 'Share',
          cell: (row) =>
            row.key && <CostMeter name={row.label} part={row} whole={totals} colour={ownColour(by, row.key)} />,
        },
      ]}
    />
  )
}
