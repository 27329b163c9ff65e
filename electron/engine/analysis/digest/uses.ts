import { unique } from '../../../../shared/collections.ts'
import { LEVELS, type Level } from '../../../../shared/effort.ts'
import { modelId } from '../../../../shared/models.ts'
import { promptBandOf, type Billable } from '../../../../shared/pricing.ts'
import { addTokens, TOKEN_KINDS } from '../../../../shared/spend.ts'
import { BUCKET, bucketOf } from '../../../../shared/time.ts'
import { SEEN, tokensOf } from '../../facts.ts'
import type { PlacedRequest } from './placement.ts'

/** One request, or those of a 15-minute bucket that share a run and every price condition. It has no price yet. */
export interface Use extends Billable {
  session: number
  /** Counted through the family's helpers and their runs, or `MAIN_THREAD`. */
  run: number
  effort: Level | null
  requests: number
  lowerBound: boolean
  reportedUsd: number | null
}

export function useOf({ request, session, run }: PlacedRequest): Use {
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

const canAdd = (a: Use, b: Use): boolean =>
  a.session === b.session &&
  a.model === b.model &&
  a.effort === b.effort &&
  a.tariff === b.tariff &&
  a.promptBand === b.promptBand &&
  a.reportedUsd === null &&
  b.reportedUsd === null

/** Requests come in order of time within each thread, so only the sums of the latest bucket and run are open. */
export function rollUp(placed: PlacedRequest[]): Use[] {
  const sums: Use[] = []
  let open: Use[] = []
  for (const one of placed) {
    const use = useOf(one)
    use.at = bucketOf(use.at)
    if (open[0]?.at !== use.at || open[0].run !== use.run) open = []
    const sum = open.find((other) => canAdd(other, use))
    if (sum) {
      addTokens(sum.tokens, use.tokens)
      sum.requests += 1
      sum.searches += use.searches
      sum.lowerBound ||= use.lowerBound
    } else {
      sums.push(use)
      open.push(use)
    }
  }
  return sums
}

/** Every command loads all of these, and one list of small numbers is what JSON reads fastest. */
export interface PackedUses {
  models: string[]
  numbers: number[]
}

const EFFORTS = [null, ...LEVELS]
const NONE = -1
const orNull = (number: number): number | null => (number === NONE ? null : number)

export function packUses(uses: Use[]): PackedUses {
  const models = unique(uses.map(({ model }) => model))
  const numbers = uses.flatMap((use) => [
    use.at / BUCKET,
    use.session,
    use.run,
    models.indexOf(use.model),
    EFFORTS.indexOf(use.effort),
    use.tariff,
    use.promptBand,
    use.requests,
    ...TOKEN_KINDS.map((kind) => use.tokens[kind]),
    use.searches,
    Number(use.lowerBound),
    use.reportedUsd ?? NONE,
  ])
  return { models, numbers }
}

export function unpackUses({ models, numbers }: PackedUses): Use[] {
  const uses: Use[] = []
  let index = 0
  const next = (): number => numbers[index++]!
  while (index < numbers.length)
    uses.push({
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
  return uses
}
