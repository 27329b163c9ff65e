import { useVirtualizer } from '@tanstack/react-virtual'
import { ArrowDown, ArrowUp } from 'lucide-react'
import { memo, useLayoutEffect, useRef, type ReactNode } from 'react'
import { memoize } from '../../shared/collections.ts'
import type { HelperSort } from '../../shared/contract/choices.ts'
import type { Helper } from '../../shared/contract/work.ts'
import { baseName, formatCost, formatTime, formatTokens } from '../../shared/format.ts'
import { modelName } from '../../shared/models.ts'
import { showHelper, useFilters } from '../state/route.ts'
import { ClaimBadge, EffortBadge, RoleBadge, StatusBadge, VerdictBadge } from './badges.tsx'
import { Cells, classOf, isRowClick, type Column } from './table.tsx'

/** As in the style sheet. */
const ROW_HEIGHT = 34

type SortedColumn = Column<Helper> & { name: HelperSort }

const columnsIn = memoize((zone: string | undefined): SortedColumn[] => [
  {
    name: 'started',
    head: 'Started',
    cell: ({ startedAt }) => <span className="quiet">{formatTime(startedAt, 'moment', zone)}</span>,
    isExtra: true,
  },
  { name: 'description', head: 'Helper', cell: ({ description, type, id }) => description ?? type ?? id, isText: true },
  { name: 'project', head: 'Project', cell: ({ project }) => baseName(project) },
  { name: 'role', head: 'Role', cell: ({ role }) => <RoleBadge role={role} /> },
  { name: 'model', head: 'Model', cell: ({ model }) => model && modelName(model) },
  {
    name: 'configured',
    head: 'Configured',
    cell: ({ effort }) => <EffortBadge level={effort.configured} />,
  },
  { name: 'ran', head: 'Ran', cell: ({ effort }) => <EffortBadge level={effort.ran} /> },
  { name: 'claimed', head: 'Claimed', cell: ({ effort }) => <ClaimBadge effort={effort} /> },
  { name: 'status', head: 'Status', cell: ({ effort }) => <StatusBadge effort={effort} /> },
  { name: 'verdict', head: 'Verdict', cell: ({ verdict }) => <VerdictBadge verdict={verdict} /> },
  { name: 'tokens', head: 'Tokens', cell: (helper) => formatTokens(helper), isFigure: true },
  { name: 'cost', head: 'Cost', cell: (helper) => formatCost(helper), isFigure: true },
])

const open = ({ key }: Helper): void => showHelper(key)

/** Remembered, so that a scroll draws only the rows that it brings into view. */
const Row = memo(
  ({ helper, index, columns }: { helper: Helper; index: number; columns: SortedColumn[] }): ReactNode => (
    <tr className="opens" aria-rowindex={index + 2} onClick={(event) => isRowClick(event) && open(helper)}>
      <Cells row={helper} columns={columns} onOpen={open} />
    </tr>
  ),
)

export interface Sorting {
  by: HelperSort
  descending: boolean
}

interface RowsProps {
  helpers: Helper[]
  count: number
  /** When this changes, the list goes back to its top. */
  selection: string
  sort: Sorting
  onSort: (sort: Sorting) => void
  onNearEnd: () => void
}

/** Draws only the rows in view, and asks for more as the end comes near. */
export function HelperRows({ helpers, count, selection, sort, onSort, onNearEnd }: RowsProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null)
  const columns = columnsIn(useFilters().timezone)
  // oxlint-disable-next-line react/incompatible-library -- it concerns the React compiler, which this project does not use
  const virtualizer = useVirtualizer({
    count: helpers.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
    initialRect: { width: 0, height: 600 },
    onChange: ({ range }) => helpers.length < count && (range?.endIndex ?? 0) > helpers.length - 30 && onNearEnd(),
  })
  useLayoutEffect(() => void scroller.current!.scrollTo(0, 0), [selection])
  const items = virtualizer.getVirtualItems()
  const Arrow = sort.descending ? ArrowDown : ArrowUp
  return (
    <div className="helper-rows" ref={scroller}>
      <table aria-label="Helpers" aria-rowcount={count + 1}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th
                key={column.name}
                className={classOf(column)}
                aria-sort={column.name !== sort.by ? undefined : sort.descending ? 'descending' : 'ascending'}
              >
                <button
                  onClick={() =>
                    onSort({
                      by: column.name,
                      descending: column.name === sort.by ? !sort.descending : Boolean(column.isFigure),
                    })
                  }
                >
                  {column.head}
                  {column.name === sort.by && <Arrow />}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody style={{ height: virtualizer.getTotalSize(), paddingTop: items[0]?.start }}>
          {items.map(({ index }) => (
            <Row key={helpers[index]!.key} helper={helpers[index]!} index={index} columns={columns} />
          ))}
        </tbody>
      </table>
    </div>
  )
}
