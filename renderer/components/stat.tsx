import type { ReactNode } from 'react'
import { copy } from '../state/clipboard.ts'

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
