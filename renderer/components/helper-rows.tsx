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

const ROW_HEIGHT = 34

type SortedColumn = Column<Helper> & { sort: HelperSort }

const columnsIn = memoize((zone: string | undefined): SortedColumn[] => [
  {
    sort: 'started',
    head: 'Started',
    width: 124,
    cell: ({ startedAt }) => <span className="quiet">{formatTime(startedAt, 'moment', zone)}</span>,
    isExtra: true,
  },
  { sort: 'description', head: 'Helper', cell: ({ description, type, id }) => description ?? type ?? id, isText: true },
  { sort: 'project', head: 'Project', width: 110, cell: ({ project }) => baseName(project), isExtra: true },
  { sort: 'role', head: 'Role', width: 76, cell: ({ role }) => <RoleBadge role={role} /> },
  { sort: 'model', head: 'Model', width: 88, cell: ({ model }) => model && modelName(model), isExtra: true },
  {
    sort: 'configured',
    head: 'Configured',
    width: 90,
    cell: ({ effort }) => <EffortBadge level={effort.configured} />,
  },
  { sort: 'ran', head: 'Ran', width: 88, cell: ({ effort }) => <EffortBadge level={effort.ran} /> },
  { sort: 'claimed', head: 'Claimed', width: 88, cell: ({ effort }) => <ClaimBadge effort={effort} /> },
  { sort: 'status', head: 'Status', width: 122, cell: ({ effort }) => <StatusBadge effort={effort} /> },
  { sort: 'verdict', head: 'Verdict', width: 74, cell: ({ verdict }) => <VerdictBadge verdict={verdict} /> },
  { sort: 'tokens', head: 'Tokens', width: 70, cell: (helper) => formatTokens(helper), isFigure: true },
  { sort: 'cost', head: 'Cost', width: 78, cell: (helper) => formatCost(helper), isFigure: true },
])

const open = ({ key }: Helper): void => showHelper(key)

/** Remembered, so that a scroll draws only the rows that it brings into view. */
const Row = memo(
  ({ helper, index, columns }: { helper: Helper; index: number; columns: SortedColumn[] }): ReactNode => (
    <tr
      className="opens"
      aria-rowindex={index + 2}
      style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT }}
      onClick={(event) => isRowClick(event) && open(helper)}
    >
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
  const Arrow = sort.descending ? ArrowDown : ArrowUp
  return (
    <div className="helper-rows" ref={scroller}>
      <table aria-label="Helpers" aria-rowcount={count + 1}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th
                key={column.sort}
                className={classOf(column)}
                style={{ width: column.width }}
                aria-sort={column.sort !== sort.by ? undefined : sort.descending ? 'descending' : 'ascending'}
              >
                <button
                  onClick={() =>
                    onSort({
                      by: column.sort,
                      descending: column.sort === sort.by ? !sort.descending : Boolean(column.isFigure),
                    })
                  }
                >
                  {column.head}
                  {column.sort === sort.by && <Arrow />}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody style={{ height: virtualizer.getTotalSize() }}>
          {virtualizer.getVirtualIndexes().map((index) => (
            <Row key={helpers[index]!.key} helper={helpers[index]!} index={index} columns={columns} />
          ))}
        </tbody>
      </table>
    </div>
  )
}
