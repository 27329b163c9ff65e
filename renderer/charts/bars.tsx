import type { ReactNode } from 'react'
import type { Scales } from './plot.tsx'

interface Props extends Scales {
  /** Each has one amount for each slot. */
  series: { key: string; colour: string; amounts: number[] }[]
  /** Side by side, to compare; stacked by default, to add up. */
  isGrouped?: boolean
}

const SHARE_OF_SLOT = 0.68
const WIDEST = { stacked: 48, grouped: 24 }
const GAP = 2
const RADIUS = 3

function barPath(left: number, top: number, width: number, height: number, mostRadius: number): string {
  const radius = Math.min(mostRadius, width / 2, height)
  const corner = (down: number): string => `a${radius},${radius} 0 0 1 ${radius},${down * radius}`
  return `M${left},${top + height}v${radius - height}${corner(-1)}h${width - 2 * radius}${corner(1)}v${height - radius}z`
}

/** A series is one path, however many bars it has. */
export function Bars({ x, y, series, isGrouped }: Props): ReactNode {
  const room = (x(1) - x(0)) * SHARE_OF_SLOT
  const abreast = isGrouped ? series.length : 1
  const pitch = Math.min(room / abreast, isGrouped ? WIDEST.grouped + GAP : WIDEST.stacked)
  const gap = isGrouped ? Math.min(GAP, pitch / 4) : 0
  const heights: number[] = []
  return series.map(({ key, colour, amounts }, rank) => {
    const bars = amounts.flatMap((amount, slot) => {
      if (amount <= 0) return []
      const base = isGrouped ? 0 : (heights[slot] ?? 0)
      const top = y((heights[slot] = base + amount))
      const left = x(slot) + ((isGrouped ? rank : 0) - abreast / 2) * pitch + gap / 2
      return barPath(left, top, pitch - gap, y(base) - top, isGrouped ? RADIUS : 0)
    })
    return bars.length > 0 && <path key={key} className="bars" data-series={key} fill={colour} d={bars.join('')} />
  })
}
