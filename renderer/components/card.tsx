import { ChartColumn, Copy, Table2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { spreadsheetText } from '../../shared/plain-text.ts'
import { copy } from '../state/clipboard.ts'

const textOf = (cell: HTMLTableCellElement): string =>
  cell.querySelector<HTMLElement>('[data-copy]')?.dataset.copy ??
  cell.querySelector('select')?.selectedOptions[0]?.text ??
  cell.innerText

/** Copies the tables of the section around it, as a spreadsheet pastes them. */
export function CopyTables(): ReactNode {
  const copyFrom = (section: Element | null): void => {
    const rows = [...(section?.querySelectorAll<HTMLTableRowElement>('tr:not([aria-hidden], .nested)') ?? [])]
    const lineOf = ({ cells }: HTMLTableRowElement): string =>
      [...cells]
        .filter((cell) => !cell.matches('.action'))
        .map((cell) => spreadsheetText(textOf(cell)))
        .join('\t')
    copy(rows.map(lineOf).join('\n'), 'the rows shown')
  }
  return (
    <button
      className="icon"
      aria-label="Copy the table"
      title="Copy the table"
      onClick={({ currentTarget }) => copyFrom(currentTarget.closest('section'))}
    >
      <Copy />
    </button>
  )
}

export interface CardProps {
  /** For a chart, its answer. */
  title: string
  /** For a chart, its unit. */
  hint?: ReactNode
  /** A name that stays the same while the title changes. */
  name?: string
  actions?: ReactNode
  /** Of the page's twelve columns. */
  span?: 4 | 5 | 6 | 7 | 8 | 12
  children: ReactNode
}

export function Card({ title, hint, name, actions, span = 12, children }: CardProps): ReactNode {
  return (
    <section className={`card span-${span}`} aria-label={name ?? title}>
      <div className="card-head">
        <div className="grow">
          <h2>{title}</h2>
          {hint && <p className="hint">{hint}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  )
}

/** A chart, with the same figures as a table one click away. */
export function ChartCard({ table, actions, children, ...card }: CardProps & { table: ReactNode }): ReactNode {
  const [isTable, setTable] = useState(false)
  const label = isTable ? 'Show as a chart' : 'Show as a table'
  const toggle = (
    <button className="icon" aria-label={label} title={label} onClick={() => setTable(!isTable)}>
      {isTable ? <ChartColumn /> : <Table2 />}
    </button>
  )
  return (
    <Card
      {...card}
      actions={
        <>
          {actions}
          {isTable && <CopyTables />}
          {toggle}
        </>
      }
    >
      {isTable ? (
        <div className="table-view" role="group" aria-label="Table view" tabIndex={0}>
          {table}
        </div>
      ) : (
        children
      )}
    </Card>
  )
}

export function Stat({
  label,
  value,
  hint,
  aside,
  tone,
  children,
}: {
  aside?: string
  label: string
  value: string
  hint?: ReactNode
  tone?: 'bad'
  children?: ReactNode
}): ReactNode {
  return (
    <div className="card stat" role="group" aria-label={label}>
      <span className="row">
        <span className="label clip" title={label}>
          {label}
        </span>
        {aside && (
          <span className="hint clip" title={aside}>
            {aside}
          </span>
        )}
      </span>
      <button className={`stat-value ${tone ?? ''}`} title="Copy" onClick={() => copy(value)}>
        {value}
      </button>
      {children}
      {hint && <span className="hint">{hint}</span>}
    </div>
  )
}

export const Stats = ({ children }: { children: ReactNode }): ReactNode => <div className="stats">{children}</div>
