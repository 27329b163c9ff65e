import { OTHER_SERIES, type Grouping, type Timeline } from '../../../shared/contract/usage.ts'
import { addSpend, noSpend } from '../../../shared/spend.ts'
import { calendar, DAY, HOUR, type Step } from '../../../shared/time.ts'
import type { Scope } from '../analysis/scope.ts'
import { dimensionOf, inOrder, mergeGroups, spendBy } from './dimensions.ts'

/** With these two limits a chart has under 1,000 marks. */
const MOST_POINTS = 120
const MOST_SERIES = 6
const STEP_LENGTHS: [Step, number][] = [
  ['hour', HOUR],
  ['day', DAY],
  ['week', 7 * DAY],
  ['month', 28 * DAY],
]

function stepFor(length: number, least: Step = length <= 2 * DAY + HOUR ? 'hour' : 'day'): Step {
  const steps = STEP_LENGTHS.slice(STEP_LENGTHS.findIndex(([step]) => step === least))
  return steps.find(([, size]) => length / size <= MOST_POINTS)?.[0] ?? 'month'
}

/** From the period's start, or the first request, to the period's end or the last request. */
function extentOf(scope: Scope): [first: number, last: number] | null {
  const parts = scope.tally('extent', (part) => {
    const extent = { first: Infinity, last: -Infinity }
    part.eachEntry(({ at }) => {
      if (at < extent.first) extent.first = at
      if (at > extent.last) extent.last = at
    })
    return extent
  })
  const first = parts.reduce((least, part) => Math.min(least, part.first), Infinity)
  const last = parts.reduce((most, part) => Math.max(most, part.last), -Infinity)
  const { from, until } = scope.span
  if (first > last) return null
  return Number.isFinite(from)
    ? [Math.max(from, first - 366 * DAY), Math.max(last, Math.min(until - 1, Date.now()))]
    : [first, last]
}

export function timelineView(scope: Scope, split: Grouping, leastStep?: Step): Timeline {
  const extent = extentOf(scope)
  if (!extent) return { step: 'day', series: [], points: [] }
  const step = stepFor(extent[1] - extent[0], leastStep)
  const spanOf = calendar(step, scope.query.timezone)
  const { keyOf, labelOf } = dimensionOf(split, scope)
  // One for each series in each step, under the series' key.
  const cells = spendBy(
    scope,
    `${step} and ${split}`,
    (entry, family) => `${spanOf(entry.at).key} ${keyOf(entry, family)}`,
  ).map((cell) => ({ ...cell, key: cell.key.slice(cell.key.indexOf(' ') + 1) }))

  const ranked = inOrder(mergeGroups(cells), split)
  const isCrowded = (split === 'project' || split === 'model') && ranked.length > MOST_SERIES
  const named = isCrowded ? ranked.slice(0, MOST_SERIES - 1) : ranked
  const series = named.map(({ key, sample }) => ({ key, label: labelOf(key, sample) }))
  const points = new Map<number, Timeline['points'][number]>()
  for (let span = spanOf(extent[0]); span.from <= extent[1]; span = spanOf(span.until))
    points.set(span.from, { ...span, parts: Object.create(null) })
  for (const { key, sample, spend } of cells) {
    const { parts } = points.get(spanOf(sample.at).from)!
    addSpend((parts[series.some((one) => one.key === key) ? key : OTHER_SERIES] ??= noSpend()), spend)
  }
  if (isCrowded) series.push({ key: OTHER_SERIES, label: 'The rest' })
  return { step, series, points: [...points.values()] }
}
