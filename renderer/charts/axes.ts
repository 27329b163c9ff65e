import { getNiceTickValues } from 'recharts'
import type { Level } from '../../shared/effort.ts'

export interface Axis {
  domain: [number, number]
  ticks: number[]
  format: (value: number) => string
}

const MOST_TICKS = 5

/** From zero to a round figure at or above the largest amount. */
export function amountAxis(amounts: number[], format: Axis['format'], isWhole = false): Axis {
  const largest = Math.max(0, ...amounts) || 1
  const steps = getNiceTickValues([0, largest], MOST_TICKS, !isWhole, 'snap125')
  const ticks = steps.slice(0, steps.findIndex((tick) => tick >= largest) + 1)
  return { domain: [0, ticks.at(-1)!], ticks, format }
}

export const countAxis = (counts: number[], format: Axis['format']): Axis => amountAxis(counts, format, true)

/** One slot for each point, which stands at its index. */
export function slotAxis<Point>(points: Point[], nameOf: (point: Point) => string, mostTicks = 6): Axis {
  const every = Math.ceil(points.length / mostTicks)
  return {
    domain: [-0.5, points.length - 0.5],
    ticks: [...points.keys()].filter((index) => index % every === 0),
    format: (index) => nameOf(points[index]!),
  }
}

/** One line for each rung, with room for a dot on the lowest and the highest. */
export const ladderAxis = (ladder: readonly Level[]): Axis => ({
  domain: [-0.4, ladder.length - 0.8],
  ticks: [...ladder.keys()],
  format: (rung) => ladder[rung]!,
})
