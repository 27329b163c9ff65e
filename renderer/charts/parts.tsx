import type { ReactNode } from 'react'
import { Tooltip } from 'recharts'
import { ROLE_NAMES } from '../../shared/contract/labels.ts'
import { asLevel } from '../../shared/effort.ts'
import { Swatch } from '../components/badges.tsx'

export const AXIS = { tickLine: false, axisLine: false, tick: { fill: 'var(--text-quiet)', fontSize: 11 } } as const
export const GRID = { vertical: false, stroke: 'var(--line)' } as const
/** Live data would replay an animation at every line. */
export const STILL = { isAnimationActive: false } as const
export const FILLS_CARD = {
  responsive: true,
  className: 'chart',
  margin: { top: 8, right: 8, bottom: 0, left: 0 },
} as const

/** One colour a role and one scale for effort, everywhere; anything else by its rank. */
export function colourOf(split: string, key: string, index: number): string {
  if (split === 'role' && key in ROLE_NAMES) return `var(--role-${key})`
  const level = asLevel(key.split(' ')[0])
  if (split === 'effort') return level ? `var(--effort-${level})` : 'var(--role-main)'
  return `var(--series-${Math.min(index, 5)})`
}

export interface Line {
  label: string
  colour?: string
  value?: string
}

export const Legend = ({ items }: { items: Line[] }): ReactNode => (
  <div className="legend">
    {items.map(({ label, colour, value }) => (
      <Swatch key={label} colour={colour!}>
        <span className="clip">{label}</span>
        {value && <b>{value}</b>}
      </Swatch>
    ))}
  </div>
)

/** Its text is a live region, so that arrow keys on a chart are read out. */
export function Tip<Point>({ describe }: { describe: (point: Point) => [title: string, lines: Line[]] }): ReactNode {
  return (
    <Tooltip
      {...STILL}
      cursor={{ fill: 'var(--hover)', stroke: 'var(--line)' }}
      content={({ active, payload }) => {
        if (!active || !payload[0]) return null
        const [title, lines] = describe(payload[0].payload as Point)
        return (
          <div className="tip" role="status">
            <b>{title}</b>
            {lines.map(({ label, colour, value }) => (
              <div key={label}>
                {colour ? <Swatch colour={colour}>{label}</Swatch> : <span>{label}</span>}
                <span>{value}</span>
              </div>
            ))}
          </div>
        )
      }}
    />
  )
}

/** For a chart's `onClick`: the point under the pointer. */
export const opening =
  <Point,>(points: readonly Point[], open: (point: Point) => void) =>
  ({ activeIndex }: { activeIndex?: unknown }): void => {
    const point = activeIndex === null ? undefined : points[Number(activeIndex)]
    if (point) open(point)
  }

export function Meter({ label, share, tone }: { label: string; share: number; tone?: string }): ReactNode {
  const percent = Math.max(0, Math.min(100, share * 100))
  return (
    <span className="meter" role="meter" aria-label={label} aria-valuenow={Math.round(percent)}>
      <i style={{ width: `${percent}%`, background: tone }} />
    </span>
  )
}
