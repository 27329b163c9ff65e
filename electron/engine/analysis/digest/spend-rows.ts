import { modelId } from '../../../../shared/models.ts'
import { promptBandOf } from '../../../../shared/pricing.ts'
import { bucketOf } from '../../../../shared/time.ts'
import { SEEN, tokensOf } from '../../facts.ts'
import type { PlacedRequest } from './placement.ts'
import type { SpendRow } from './records.ts'

export function spendRowOf({ request, session, run }: PlacedRequest): SpendRow {
  const tokens = tokensOf(request)
  // A worca iteration is the sum of many requests, so its size says nothing of any one prompt.
  const promptBand = request.id.startsWith('worca-') ? 0 : promptBandOf(tokens)
  return [
    request.at,
    session,
    run,
    modelId(request.model),
    request.effort,
    request.tariff,
    promptBand,
    1,
    tokens.input,
    tokens.output,
    tokens.cacheWrite5m,
    tokens.cacheWrite1h,
    tokens.cacheRead,
    request.searches,
    request.seen & SEEN.finalUsage ? 0 : 1,
    request.reportedUsd,
  ]
}

/** Columns before this one are a row's key; those from it to `LAST_SUM` add up. */
const FIRST_SUM = 7
const LAST_SUM = 13

function sameKey(a: SpendRow, b: SpendRow): boolean {
  for (let column = 0; column < FIRST_SUM; column += 1) if (a[column] !== b[column]) return false
  return a[15] === null && b[15] === null
}

/** Requests come in order of time within each thread, so a row's match is among the last few. */
export function rollUp(placed: PlacedRequest[]): SpendRow[] {
  const rows: SpendRow[] = []
  for (const one of placed) {
    const row = spendRowOf(one)
    row[0] = bucketOf(row[0])
    let index = rows.length - 1
    while (index >= 0 && rows[index]![0] === row[0] && rows[index]![2] === row[2] && !sameKey(rows[index]!, row))
      index -= 1
    const match = rows[index]
    if (!match || !sameKey(match, row)) rows.push(row)
    else {
      for (let column = FIRST_SUM; column <= LAST_SUM; column += 1) (match[column] as number) += row[column] as number
      match[14] ||= row[14]
    }
  }
  return rows
}
