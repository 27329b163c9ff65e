import { scaleLinear } from 'd3-scale'
import type { Level } from '../../shared/effort.ts'

export interface Axis {
  domain: [number, number]
  ticks: number[]
  format: (value: number) => string
}

/** From zero to a round figure at or above the largest amount. */
export function amountAxis(amounts: number[], format: Axis['format']): Axis {
  const scale = scaleLinear([0, Math.max(0, ...amounts) || 1], [0, 1]).nice(3)
  return { domain: [0, scale.domain()[1]!], ticks: scale.ticks(3), format }
}

export function countAxis(counts: number[], format: Axis['format']): Axis {
  const axis = amountAxis(counts, format)
  return { ...axis, ticks: axis.ticks.filter(Number.isInteger) }
}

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
