import { useState, type MouseEvent, type ReactNode } from 'react'
import { formatCount } from '../../shared/format.ts'
import { Unknown } from './badges.tsx'

export interface Column<Row> {
  head: string
  cell: (row: Row) => ReactNode
  /** For the style sheet. */
  name?: string
  isFigure?: boolean
  /** Takes the spare width, and is cut short where there is none. */
  isText?: boolean
  /** Left out of a narrow window. */
  isExtra?: boolean
  /** Holds buttons; its heading is for screen readers only. */
  isAction?: boolean
}

interface TableProps<Row> {
  label: string
  rows: readonly Row[]
  columns: Column<Row>[]
  /** A click anywhere on a row opens it; for the keyboard, its first text cell is a button. */
  onOpen?: (row: Row) => void
  total?: Row
  /** Where the engine holds more rows than it was asked for. */
  more?: { count: number; onMore: () => void }
}

export const classOf = ({ name, isFigure, isText, isExtra, isAction }: Column<never>): string =>
  [name, isFigure && 'figure', isText && 'text', isExtra && 'extra', isAction && 'action'].filter(Boolean).join(' ')

/** Not when the click was on a control, or ended a selection of text. */
export const isRowClick = ({ target }: MouseEvent): boolean =>
  !(target as Element).closest('button, a, select, [role=menu], [role=dialog], .overlay') &&
  getSelection()?.isCollapsed !== false

export function Cells<Row>({
  row,
  columns,
  onOpen,
}: { row: Row } & Pick<TableProps<Row>, 'columns' | 'onOpen'>): ReactNode {
  const opener = onOpen && (columns.find(({ isText }) => isText) ?? columns[0])
  return columns.map((column) => {
    const content = column.cell(row) ?? <Unknown />
    return (
      <td
        key={column.head}
        className={classOf(column)}
        title={column.isText && typeof content === 'string' ? content : undefined}
      >
        {column === opener ? (
          <button className="opener" onClick={() => onOpen!(row)}>
            {content}
          </button>
        ) : (
          content
        )}
      </td>
    )
  })
}

export const Heads = <Row,>({ columns }: { columns: Column<Row>[] }): ReactNode => (
  <thead>
    <tr>
      {columns.map((column) => (
        <th key={column.head} className={classOf(column)}>
          {column.isAction ? <span className="unseen">{column.head}</span> : column.head}
        </th>
      ))}
    </tr>
  </thead>
)

export function ShowMore({ shown, count, onMore }: { shown: number; count: number; onMore: () => void }): ReactNode {
  return (
    shown < count && (
      <button className="more" onClick={onMore}>
        Show more ({formatCount(shown)} of {formatCount(count)})
      </button>
    )
  )
}

const PAGE_ROWS = 150

export function Table<Row>({ label, rows, columns, onOpen, total, more }: TableProps<Row>): ReactNode {
  const [limit, setLimit] = useState(PAGE_ROWS)
  const shown = more ? rows : rows.slice(0, limit)
  return (
    <>
      <table aria-label={label}>
        <Heads columns={columns} />
        <tbody>
          {shown.map((row, index) => (
            <tr
              key={index}
              className={onOpen && 'opens'}
              onClick={onOpen && ((event) => isRowClick(event) && onOpen(row))}
            >
              <Cells row={row} columns={columns} onOpen={onOpen} />
            </tr>
          ))}
        </tbody>
        {total && (
          <tfoot>
            <tr>
              <Cells row={total} columns={columns} />
            </tr>
          </tfoot>
        )}
      </table>
      <ShowMore shown={shown.length} count={rows.length} onMore={() => setLimit(limit * 2)} {...more} />
    </>
  )
}
