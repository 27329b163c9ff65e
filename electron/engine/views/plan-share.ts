import { ascending, descending, ensure, sum } from '../../../shared/collections.ts'
import type { PlanShare, ShareRow } from '../../../shared/contract/plan.ts'
import { bucketOf, DAY, inSpan } from '../../../shared/time.ts'
import type { Entry } from '../analysis/entries.ts'
import type { Family } from '../analysis/family.ts'
import type { Ledger } from '../analysis/ledger.ts'
import { attribute } from '../analysis/plan/share.ts'
import { SAME_RESET_MS, seriesOf, type Reading } from '../analysis/plan/windows.ts'
import { Scope } from '../analysis/scope.ts'
import { planReadings } from '../store/status-line.ts'
import { dimensionOf, type Dimension } from './dimensions.ts'

const WEEK = 7 * DAY
const MOST_ROWS = 12

/** Reported and typed readings, oldest first. One typed with no folder is of the folder last heard from. */
export function readingsSince({ db, context }: Ledger, since: number): Reading[] {
  const reported = planReadings(db, Math.max(0, since))
  const typed = context
    .values('typedReading')
    .map(({ at, resetsAt, folder = reported.at(-1)?.folder ?? '', ...rest }) => ({
      ...rest,
      folder,
      at: Date.parse(at),
      resetsAt: Date.parse(resetsAt),
      typed: true,
    }))
  return [...reported, ...typed.filter(({ at }) => at >= since)].sort(ascending(({ at }) => at))
}

const BY_STAGE: Dimension['keyOf'] = ({ run }, family) => (run < 0 ? '' : (family.analysis.runs[run]?.stageId ?? ''))

/** An estimate of how much of a week's allowance the scope used. Null where no reading covers it. */
export function planShareOf(given: Scope): PlanShare | null {
  const { ledger } = given
  const firstAt = Math.max(
    given.span.from,
    given.families.reduce((first, family) => Math.min(first, family.firstAt), Infinity),
  )
  const since = Math.min(firstAt, given.span.until, Date.now()) - 2 * WEEK
  const weekly = seriesOf(readingsSince(ledger, since).filter(({ name }) => name === 'seven_day'))
  if (weekly.length === 0) return null

  const scope = new Scope(ledger, given.query, { from: bucketOf(given.span.from), until: given.span.until })
  const familyOf = new Map<Entry, Family>()
  for (const family of new Scope(ledger, {}, { from: since - WEEK, until: Infinity }).families)
    for (const entry of family.entries) familyOf.set(entry, family)
  const isWhole = !scope.isNarrow && !scope.picks.project && !scope.picks.session
  const shares: [Entry, number][] = []
  let unexplainedPercent = 0
  for (const readings of weekly) {
    const { folder } = readings[0]!
    const isKnown = [...ledger.sources.values()].some(({ path }) => path === folder)
    const uses = [...familyOf.keys()].filter(
      ({ session }) => !isKnown || session.isWorca || session.source.path === folder,
    )
    const { percentOf, unexplained } = attribute(readings, uses)
    for (const share of percentOf) if (scope.hasEntry(share[0], familyOf.get(share[0])!)) shares.push(share)
    // A rise that may have come before the period is not charged to it.
    const within = unexplained.filter(
      ({ from, at }) => from + SAME_RESET_MS >= scope.span.from && inSpan(at, scope.span),
    )
    if (isWhole) unexplainedPercent += sum(within, ({ percent }) => percent)
  }
  if (shares.length === 0 && unexplainedPercent === 0) return null

  const rowsBy = ({ keyOf, labelOf }: Dimension): ShareRow[] => {
    const rows = new Map<string, ShareRow>()
    for (const [entry, percent] of shares) {
      const key = keyOf(entry, familyOf.get(entry)!)
      if (key) ensure(rows, key, () => ({ key, label: labelOf(key, entry), percent: 0 })).percent += percent
    }
    return [...rows.values()].sort(descending(({ percent }) => percent)).slice(0, MOST_ROWS)
  }
  const stageName: Dimension['labelOf'] = (key, entry) =>
    familyOf.get(entry)!.analysis.stages.find(({ id }) => id === key)!.name
  return {
    explainedPercent: sum(shares, ([, percent]) => percent),
    unexplainedPercent,
    by: {
      project: rowsBy(dimensionOf('project', scope)),
      stage: rowsBy({ keyOf: BY_STAGE, labelOf: stageName }),
      role: rowsBy(dimensionOf('role', scope)),
      effort: rowsBy(dimensionOf('effort', scope)),
    },
  }
}
