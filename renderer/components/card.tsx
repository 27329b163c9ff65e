import { ChartColumn, Table2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { CopyTables } from './copy-tables.tsx'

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
