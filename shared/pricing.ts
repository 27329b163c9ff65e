import { descending, memoize, unique } from './collections.ts'
import { MODEL_TABLE, MODELS, modelId, type DatedPrice } from './models.ts'
import { promptTokens, type Tokens } from './spend.ts'

/** The ways of serving a request that change its price, as bits. */
export const TARIFF = { fast: 1, usOnly: 2, batch: 4 } as const

/** One request, or the sum of several that share every price condition. */
export interface Billable {
  at: number
  model: string
  tokens: Tokens
  tariff: number
  /** The highest prompt-size threshold that each request passed; see `promptBandOf`. */
  promptBand: number
  searches: number
}

export type UserPrice = Pick<DatedPrice, 'from' | 'until' | 'rates'> & { model: string }

/** Dollars, or null for a model with no price at that time. */
export type Pricer = (billable: Billable) => number | null

export const PROMPT_THRESHOLDS = unique(
  [...MODELS.values()].flatMap((model) => model.prices.flatMap((price) => price.longPrompt?.above ?? [])),
).sort((a, b) => b - a)

export function promptBandOf(tokens: Tokens): number {
  const size = promptTokens(tokens)
  return PROMPT_THRESHOLDS.find((threshold) => size > threshold) ?? 0
}

/** The user's prices win over the table's, and a later one of theirs over an earlier. */
export function createPricer(userPrices: readonly UserPrice[] = []): Pricer {
  const priceList = memoize((logged: string) => {
    const id = modelId(logged)
    const model = MODELS.get(id)
    const own = userPrices.filter((price) => modelId(price.model).toLowerCase() === id.toLowerCase())
    const prices: DatedPrice[] = [...own.sort(descending((price) => price.from ?? '')), ...(model?.prices ?? [])]
    const periods = prices.map((price) => ({
      price,
      from: price.from ? Date.parse(price.from) : -Infinity,
      until: price.until ? Date.parse(price.until) : Infinity,
    }))
    return { model, periods }
  })

  return ({ at, model: logged, tokens, tariff, promptBand, searches }) => {
    const { model, periods } = priceList(logged)
    const price = periods.find(({ from, until }) => at >= from && at < until)?.price
    if (!price) return null
    const rates = price.longPrompt && promptBand >= price.longPrompt.above ? price.longPrompt.rates : price.rates
    const listed =
      tokens.input * rates.input +
      tokens.output * rates.output +
      tokens.cacheWrite5m * rates.cacheWrite5m +
      tokens.cacheWrite1h * rates.cacheWrite1h +
      tokens.cacheRead * rates.cacheRead
    const multiplier =
      (tariff & TARIFF.fast ? (model?.fastMultiplier ?? 1) : 1) *
      (tariff & TARIFF.usOnly ? (model?.usMultiplier ?? 1) : 1) *
      (tariff & TARIFF.batch ? MODEL_TABLE.batchMultiplier : 1)
    return (listed * multiplier) / 1e6 + searches * MODEL_TABLE.webSearchUsd
  }
}
