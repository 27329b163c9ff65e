import { ascending } from '../../../../shared/collections.ts'
import { windowLabel, type Forecast, type PlanWindow } from '../../../../shared/contract/plan.ts'
import { formatPercent, formatRoughly, formatWeekdayTime } from '../../../../shared/format.ts'
import { DAY, HOUR, iso, MINUTE } from '../../../../shared/time.ts'
import type { PlanReading } from '../../facts.ts'

export interface Reading extends PlanReading {
  typed?: boolean
}

const WINDOW_LENGTHS: ReadonlyMap<string, number> = new Map([
  ['five_hour', 5 * HOUR],
  ['seven_day', 7 * DAY],
])
/** A slow reply reports the figure from when it began, so a small fall is no refill. */
const REFILL_DROP = 5
/** Reset times that people type, and those of one window in different replies, differ by a little. */
export const SAME_RESET_MS = 30 * MINUTE
const STALE_AFTER_MS = HOUR
/** Before this much of a window has passed, its pace says little. */
const LEAST_ELAPSED = 0.03

/** The readings between one reset or refill and the next. They never fall. */
export interface Cycle {
  /** When the figure was last known to be zero; null after a refill, or for a window of unknown length. */
  emptyAt: number | null
  isRefill: boolean
  readings: Reading[]
}

/** `readings` are of one window of one folder, oldest first. */
export function cyclesOf(readings: Reading[]): Cycle[] {
  const cycles: Cycle[] = []
  for (const reading of readings) {
    const cycle = cycles.at(-1)
    const last = cycle?.readings.at(-1)
    if (last && reading.resetsAt < last.resetsAt - SAME_RESET_MS && reading.resetsAt <= reading.at) continue
    const isSameWindow = last !== undefined && Math.abs(reading.resetsAt - last.resetsAt) <= SAME_RESET_MS
    const fall = last ? last.usedPercent - reading.usedPercent : 0
    if (cycle && last && isSameWindow && fall < REFILL_DROP) {
      cycle.readings.push(
        reading.typed || last.typed
          ? reading
          : { ...reading, usedPercent: Math.max(reading.usedPercent, last.usedPercent) },
      )
      continue
    }
    const length = WINDOW_LENGTHS.get(reading.name)
    const isRefill = last !== undefined && reading.at < last.resetsAt - SAME_RESET_MS && fall > 0
    cycles.push({ emptyAt: length && !isSameWindow ? reading.resetsAt - length : null, isRefill, readings: [reading] })
  }
  return cycles
}

/** From the average pace since the window began or was refilled, which takes in nights and breaks. */
function forecastOf({ emptyAt, readings }: Cycle, now: number, zone?: string): Forecast | null {
  const { name, at, usedPercent, resetsAt } = readings.at(-1)!
  const start = emptyAt === null ? readings[0]! : { at: emptyAt, usedPercent: 0 }
  const label = windowLabel(name)
  if (usedPercent >= 100)
    return {
      fullAt: iso(at),
      percentAtReset: 100,
      words: `You have reached the ${label}. It resets on ${formatWeekdayTime(resetsAt, zone)}.`,
    }
  if (at - start.at < LEAST_ELAPSED * (resetsAt - start.at) || usedPercent <= start.usedPercent) return null

  const pace = (usedPercent - start.usedPercent) / (at - start.at)
  const fullAt = at + (100 - usedPercent) / pace
  if (fullAt >= resetsAt) {
    const percentAtReset = usedPercent + pace * (resetsAt - at)
    return {
      fullAt: null,
      percentAtReset,
      words: `At this pace the ${label} lasts, with about ${formatPercent(Math.round(percentAtReset))} used when it resets.`,
    }
  }
  if (fullAt < now) return null
  const words = `At this pace you reach the ${label} on ${formatWeekdayTime(fullAt, zone)}, ${formatRoughly(resetsAt - fullAt)} before it resets.`
  return { fullAt: iso(Math.round(fullAt)), percentAtReset: 100, words }
}

/** Readings by folder and window, shortest window first. */
export const seriesOf = (readings: Reading[]): Reading[][] =>
  [...Map.groupBy(readings, ({ folder, name }) => `${folder}\n${name}`)]
    .sort(ascending(([key]) => key))
    .map(([, series]) => series)

export function windowOf(readings: Reading[], now: number, zone?: string): PlanWindow {
  const cycles = cyclesOf(readings)
  const cycle = cycles.at(-1)!
  const { name, folder, at, usedPercent, resetsAt, typed = false } = cycle.readings.at(-1)!
  const state = resetsAt <= now ? 'reset' : now - at > STALE_AFTER_MS ? 'stale' : 'fresh'
  const historyFrom = at - 2 * (WINDOW_LENGTHS.get(name) ?? 7 * DAY)
  return {
    name,
    folder: folder || null,
    usedPercent,
    resetsAt: iso(resetsAt),
    sampledAt: iso(at),
    state,
    typed,
    refilledAt: cycle.isRefill ? iso(cycle.readings[0]!.at) : null,
    forecast: state === 'reset' ? null : forecastOf(cycle, now, zone),
    history: cycles
      .flatMap((each) => each.readings)
      .filter(
        (reading, index, all) =>
          reading.at >= historyFrom &&
          (reading.usedPercent !== all[index - 1]?.usedPercent || index === all.length - 1),
      )
      .map((reading) => ({ at: reading.at, usedPercent: reading.usedPercent })),
  }
}
