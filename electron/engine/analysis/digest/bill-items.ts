import { unique } from '../../../../shared/collections.ts'
import { LEVELS, type Level } from '../../../../shared/effort.ts'
import { modelId } from '../../../../shared/models.ts'
import { promptBandOf, type Billable } from '../../../../shared/pricing.ts'
import { addTokens, TOKEN_KINDS } from '../../../../shared/spend.ts'
import { BUCKET, bucketOf } from '../../../../shared/time.ts'
import { SEEN, tokensOf } from '../../facts.ts'
import type { PlacedRequest } from './placement.ts'

/** One request, or those of a 15-minute bucket that share a run and every price condition. It has no price yet. */
export interface BillItem extends Billable {
  session: number
  /** Counted through the family's helpers and their runs, or `MAIN_THREAD`. */
  run: number
  effort: Level | null
  requests: number
  lowerBound: boolean
  reportedUsd: number | null
}

export function billItemOf({ request, session, run }: PlacedRequest): BillItem {
  const tokens = tokensOf(request)
  return {
    at: request.at,
    session,
    run,
    model: modelId(request.model),
    effort: request.effort,
    tariff: request.tariff,
    // A worca iteration is the sum of many requests, so its size says nothing of any one prompt.
    promptBand: request.id.startsWith('worca-') ? 0 : promptBandOf(tokens),
    requests: 1,
    tokens,
    searches: request.searches,
    lowerBound: (request.seen & SEEN.finalUsage) === 0,
    reportedUsd: request.reportedUsd,
  }
}

const canAdd = (a: BillItem, b: BillItem): boolean =>
  a.session === b.session &&
  a.model === b.model &&
  a.effort === b.effort &&
  a.tariff === b.tariff &&
  a.promptBand === b.promptBand &&
  a.reportedUsd === null &&
  b.reportedUsd === null

/** Requests come in order of time within each thread, so only the sums of the latest bucket and run are open. */
export function rollUp(placed: PlacedRequest[]): BillItem[] {
  const sums: BillItem[] = []
  let open: BillItem[] = []
  for (const one of placed) {
    const item = billItemOf(one)
    item.at = bucketOf(item.at)
    if (open[0]?.at !== item.at || open[0].run !== item.run) open = []
    const sum = open.find((other) => canAdd(other, item))
    if (sum) {
      addTokens(sum.tokens, item.tokens)
      sum.requests += 1
      sum.searches += item.searches
      sum.lowerBound ||= item.lowerBound
    } else {
      sums.push(item)
      open.push(item)
    }
  }
  return sums
}

/** Every command loads all of these, and one list of small numbers is what JSON reads fastest. */
export interface PackedItems {
  models: string[]
  numbers: number[]
}

const EFFORTS = [null, ...LEVELS]
const NONE = -1
const orNull = (number: number): number | null => (number === NONE ? null : number)

export function packItems(items: BillItem[]): PackedItems {
  const models = unique(items.map(({ model }) => model))
  const numbers = items.flatMap((item) => [
    item.at / BUCKET,
    item.session,
    item.run,
    models.indexOf(item.model),
    EFFORTS.indexOf(item.effort),
    item.tariff,
    item.promptBand,
    item.requests,
    ...TOKEN_KINDS.map((kind) => item.tokens[kind]),
    item.searches,
    Number(item.lowerBound),
    item.reportedUsd ?? NONE,
  ])
  return { models, numbers }
}

export function unpackItems({ models, numbers }: PackedItems): BillItem[] {
  const items: BillItem[] = []
  let index = 0
  const next = (): number => numbers[index++]!
  while (index < numbers.length)
    items.push({
      at: next() * BUCKET,
      session: next(),
      run: next(),
      model: models[next()]!,
      effort: EFFORTS[next()]!,
      tariff: next(),
      promptBand: next(),
      requests: next(),
      tokens: { input: next(), output: next(), cacheWrite5m: next(), cacheWrite1h: next(), cacheRead: next() },
      searches: next(),
      lowerBound: next() === 1,
      reportedUsd: orNull(next()),
    })
  return items
}
