import { ascending, sum } from '../../../../shared/collections.ts'
import { TARIFF } from '../../../../shared/pricing.ts'
import { BUCKET, bucketOf } from '../../../../shared/time.ts'
import { cyclesOf, type Reading } from './windows.ts'

/** What the estimate needs of a roll-up row. */
export interface Use {
  at: number
  costUsd: number | null
  tariff: number
}

export interface Attribution<U extends Use> {
  percentOf: Map<U, number>
  /** Rises that no local request explains: another device, or the web. */
  unexplained: { from: number; at: number; percent: number }[]
}

/** The weekly figure rose by `rise` while `uses` were made. */
interface Interval<U> {
  /** Whether it begins at a reading, and not at the window's start, which may be days before anything was watched. */
  isWatched: boolean
  from: number
  at: number
  rise: number
  uses: U[]
  costUsd: number
}

/** A rise is all put down to local requests up to this many times their usual share, plus one step of rounding. */
const TOLERANCE = 2
const ROUNDING_PERCENT = 1
/** Figures move in whole steps, so a rate from less of a rise than this is no measure of an unwatched stretch. */
const LEAST_WATCHED_PERCENT = 3

function intervalsOf<U extends Use>(readings: Reading[], uses: U[]): Interval<U>[] {
  const intervals: Interval<U>[] = []
  let next = 0
  const takeUntil = (until: number): U[] => {
    const from = next
    while (next < uses.length && uses[next]!.at < until) next += 1
    return uses.slice(from, next)
  }
  for (const { emptyAt, readings: all } of cyclesOf(readings)) {
    let level = emptyAt === null ? all[0]!.usedPercent : 0
    takeUntil(emptyAt === null ? bucketOf(all[0]!.at) + BUCKET : bucketOf(emptyAt))
    for (const [index, { at, usedPercent }] of all.entries()) {
      if (usedPercent <= level) continue
      const from = all[index - 1]?.at ?? emptyAt!
      const taken = takeUntil(bucketOf(at) + BUCKET)
      intervals.push({
        isWatched: index > 0,
        from,
        at,
        rise: usedPercent - level,
        uses: taken,
        costUsd: sum(taken, ({ costUsd }) => costUsd ?? 0),
      })
      level = usedPercent
    }
  }
  return intervals
}

/** Percent per dollar: the median by cost, so that a few stretches of outside use do not move it. */
function usualRate(intervals: Interval<unknown>[]): number {
  const rates = intervals.filter(({ costUsd }) => costUsd > 0).sort(ascending(({ rise, costUsd }) => rise / costUsd))
  let remaining = sum(rates, ({ costUsd }) => costUsd) / 2
  const median = rates.find(({ costUsd }) => (remaining -= costUsd) <= 0)
  return median ? median.rise / median.costUsd : 0
}

/** Splits each rise of one folder's weekly figure over the requests made meanwhile, by their cost. */
export function attribute<U extends Use>(readings: Reading[], allUses: U[]): Attribution<U> {
  // Fast mode is billed to usage credits, not to the plan.
  const uses = allUses.filter(({ tariff, costUsd }) => costUsd && !(tariff & TARIFF.fast)).sort((a, b) => a.at - b.at)
  const intervals = intervalsOf(readings, uses)
  const watched = intervals.filter(({ isWatched, costUsd }) => isWatched && costUsd > 0)
  const rate = usualRate(watched)
  const isRateKnown = sum(watched, ({ rise }) => rise) >= LEAST_WATCHED_PERCENT
  const attribution: Attribution<U> = { percentOf: new Map(), unexplained: [] }
  for (const { isWatched, from, at, rise, uses: made, costUsd } of intervals) {
    const expected = isWatched || isRateKnown ? rate * costUsd : 0
    const explained = costUsd > 0 && rise <= TOLERANCE * expected + ROUNDING_PERCENT ? rise : expected
    for (const use of explained > 0 ? made : []) attribution.percentOf.set(use, (explained * use.costUsd!) / costUsd)
    if (explained < rise) attribution.unexplained.push({ from, at, percent: rise - explained })
  }
  return attribution
}
