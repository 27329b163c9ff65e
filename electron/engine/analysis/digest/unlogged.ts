import { ensure } from '../../../../shared/collections.ts'
import { modelId } from '../../../../shared/models.ts'
import { noTokens, TOKEN_KINDS, totalTokens, type Tokens } from '../../../../shared/spend.ts'
import { tokensOf } from '../../facts.ts'
import { eventsOf, type OwnedThread } from './ownership.ts'
import type { Rollup } from './records.ts'

/**
 * What Claude Code billed and never logged per request: the gap between its own totals and the logged requests.
 * A fork's total starts from its parent's, so that part is taken off. The gap is floored only once the family is
 * added up, because a helper that outlives `/clear` is billed in one session and logged in the other.
 */
export function unloggedTokens(threads: OwnedThread[], sessionIndex: Map<string, number>): Rollup['unlogged'] {
  const mains = threads.filter((thread) => !thread.agentId)
  const states = eventsOf(mains, 'cost-state')
  if (states.length === 0) return null
  const gap = new Map<string, Tokens>()
  const add = (model: string, tokens: Tokens, sign: 1 | -1): void => {
    const total = ensure(gap, model, noTokens)
    for (const kind of TOKEN_KINDS) total[kind] += sign * tokens[kind]
  }

  let latest: { at: number; session: number } | undefined
  for (const [sessionId, [main]] of Map.groupBy(mains, (thread) => thread.sessionId)) {
    const state = states.findLast(({ thread }) => thread.sessionId === sessionId)
    if (!state || !main) continue
    const { startedAt } = state.data
    const own = new Set(main.own)
    const copiedUntil = main.requests.findLast((request) => !own.has(request) && request.at >= startedAt)?.at
    if (copiedUntil !== undefined) {
      const inherited = states.find(
        ({ thread, at, data }) => thread.sessionId !== sessionId && data.startedAt === startedAt && at >= copiedUntil,
      )
      if (!inherited || inherited.at > (main.own[0]?.at ?? Infinity)) continue
      for (const [model, tokens] of Object.entries(inherited.data.tokens)) add(model, tokens, -1)
    }
    for (const [model, tokens] of Object.entries(state.data.tokens)) add(model, tokens, 1)

    // A session that was resumed and is still running has requests that its last total does not cover.
    const resumedAt = main.own.find((request) => request.at > state.at)?.at ?? Infinity
    for (const thread of threads) {
      if (thread.sessionId !== sessionId) continue
      for (const request of thread.own)
        if (request.at >= startedAt && request.at < resumedAt) add(modelId(request.model), tokensOf(request), -1)
    }
    if (state.at >= (latest?.at ?? 0)) latest = { at: state.at, session: sessionIndex.get(sessionId)! }
  }
  if (!latest) return null

  for (const tokens of gap.values()) {
    // Some releases total cache writes without their lifetime.
    const writes = Math.max(0, tokens.cacheWrite5m + tokens.cacheWrite1h)
    for (const kind of TOKEN_KINDS) tokens[kind] = Math.max(0, tokens[kind])
    tokens.cacheWrite1h = Math.min(writes, tokens.cacheWrite1h)
    tokens.cacheWrite5m = writes - tokens.cacheWrite1h
  }
  return { ...latest, tokens: Object.fromEntries([...gap].filter(([, tokens]) => totalTokens(tokens) > 0)) }
}
