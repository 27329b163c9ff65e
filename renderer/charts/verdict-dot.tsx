import type { ReactNode } from 'react'
import type { Verdict } from '../../shared/contract/work.ts'

const VERDICT_PATHS = { pass: 'M-3.2 0 -1 2.4 3.2 -2.4', fail: 'M-2.6 -2.6 2.6 2.6 M2.6 -2.6 -2.6 2.6' }

/** A dot whose shape, as well as its colour, tells the next check's verdict. */
export function VerdictDot({ x, y, verdict }: { x: number; y: number; verdict: Verdict | null }): ReactNode {
  return (
    <g transform={`translate(${x} ${y})`} className={`verdict-dot ${verdict ?? ''}`}>
      <circle r={verdict ? 7.5 : 4.5} />
      {verdict && <path d={VERDICT_PATHS[verdict]} />}
    </g>
  )
}

export const VerdictLegend = (): ReactNode => (
  <div className="legend">
    {(
      [
        ['pass', 'Next check passed'],
        ['fail', 'Failed'],
        [null, 'No verdict yet'],
      ] as const
    ).map(([verdict, label]) => (
      <span key={label} className="swatch">
        <svg width={15} height={15} viewBox="-8 -8 16 16" aria-hidden>
          <VerdictDot x={0} y={0} verdict={verdict} />
        </svg>
        {label}
      </span>
    ))}
  </div>
)
