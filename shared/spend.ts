export const TOKEN_KINDS = ['input', 'output', 'cacheWrite5m', 'cacheWrite1h', 'cacheRead'] as const
export type TokenKind = (typeof TOKEN_KINDS)[number]
export type Tokens = Record<TokenKind, number>

export const TOKEN_LABELS: Record<TokenKind, string> = {
  input: 'Input',
  output: 'Output',
  cacheWrite5m: 'Cache write 5 min',
  cacheWrite1h: 'Cache write 1 h',
  cacheRead: 'Cache read',
}

export interface Spend {
  requests: number
  tokens: Tokens
  /** The priced requests only; null when none of them has a price. */
  costUsd: number | null
  unpricedRequests: number
  /** Some request never logged its final usage, so output and cost may be higher. */
  lowerBound: boolean
}

export const noTokens = (): Tokens => ({ input: 0, output: 0, cacheWrite5m: 0, cacheWrite1h: 0, cacheRead: 0 })
export const noSpend = (): Spend => ({
  requests: 0,
  tokens: noTokens(),
  costUsd: 0,
  unpricedRequests: 0,
  lowerBound: false,
})

export const promptTokens = (tokens: Tokens): number =>
  tokens.input + tokens.cacheWrite5m + tokens.cacheWrite1h + tokens.cacheRead
export const totalTokens = (tokens: Tokens): number => promptTokens(tokens) + tokens.output

export function addTokens(into: Tokens, part: Tokens): void {
  into.input += part.input
  into.output += part.output
  into.cacheWrite5m += part.cacheWrite5m
  into.cacheWrite1h += part.cacheWrite1h
  into.cacheRead += part.cacheRead
}

export function addSpend(into: Spend, part: Spend): void {
  addTokens(into.tokens, part.tokens)
  into.requests += part.requests
  into.unpricedRequests += part.unpricedRequests
  into.lowerBound ||= part.lowerBound
  const nothingPriced = into.requests > 0 && into.requests === into.unpricedRequests
  into.costUsd = nothingPriced ? null : (into.costUsd ?? 0) + (part.costUsd ?? 0)
}

export function sumSpend(parts: Iterable<Spend>): Spend {
  const total = noSpend()
  for (const part of parts) addSpend(total, part)
  return total
}
