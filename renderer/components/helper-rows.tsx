import { useVirtualizer } from '@tanstack/react-virtual'
import { ArrowDown, ArrowUp } from 'lucide-react'
import { memo, useLayoutEffect, useRef, type KeyboardEvent, type ReactNode } from 'react'
import type { HelperSort } from '../../shared/contract/choices.ts'
import type { Helper } from '../../shared/contract/work.ts'
import { showHelper, useFilters } from '../state/route.ts'
import { columnsIn, type SortedColumn } from './helper-columns.tsx'
import { Cells, classOf, isRowClick } from './table.tsx'

/** As in the style sheet. */
const ROW_HEIGHT = 34

const open = ({ key }: Helper): void => showHelper(key)

const openerOf = (row: Element | null | undefined) => row?.querySelector<HTMLElement>('.opener')

function moveByArrows(event: KeyboardEvent): void {
  const row = (event.target as Element).closest('tr')
  const next = openerOf({ ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key])
  if (!next) return
  event.preventDefault()
  next.focus({ preventScroll: true })
  next.scrollIntoView({ block: 'nearest' })
}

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
  const hadFocus = useRef(false)
  const columns = columnsIn(useFilters().timezone)
  // oxlint-disable-next-line react/incompatible-library -- it concerns the React compiler, which this project does not use
  const virtualizer = useVirtualizer({
    count: helpers.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
    initialRect: { width: 0, height: 600 },
    onChange: ({ range }) => {
      hadFocus.current ||= scroller.current!.contains(document.activeElement)
      if (helpers.length < count && (range?.endIndex ?? 0) > helpers.length - 30) onNearEnd()
    },
  })
  // A row that scrolls away is no longer drawn, and would take the focus with it.
  useLayoutEffect(() => {
    if (hadFocus.current && document.activeElement === document.body)
      openerOf(scroller.current!.querySelector(`[aria-rowindex="${(virtualizer.range?.startIndex ?? 0) + 3}"]`))?.focus(
        { preventScroll: true },
      )
    hadFocus.current = false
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
        <tbody onKeyDown={moveByArrows} style={{ height: virtualizer.getTotalSize(), paddingTop: items[0]?.start }}>
          {items.map(({ index }) => (
            <Row key={helpers[index]!.key} helper={helpers[index]!} index={index} columns={columns} />
          ))}
        </tbody>
      </table>
    </div>
  )
}
