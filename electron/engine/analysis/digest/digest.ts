import { isPresent, unique } from '../../../../shared/collections.ts'
import { PROMPT_THRESHOLDS } from '../../../../shared/pricing.ts'
import { helperKeyOf, type EventKind } from '../../facts.ts'
import { digestMain } from './main-thread.ts'
import { eventsOf, type Thread } from './ownership.ts'
import { placeRequests } from './placement.ts'
import type { Rollup, Work } from './records.ts'
import { unloggedTokens } from './unlogged.ts'
import { packItems, rollUp } from './bill-items.ts'

/** Raise the number when anything in this folder changes its output. Every digest is then rebuilt from facts. */
export const DIGEST_VERSION = `2 ${PROMPT_THRESHOLDS.join(' ')}`

/** An event once, although every fork repeats it. */
const distinctEvents = <K extends EventKind>(threads: Thread[], kind: K) =>
  [...Map.groupBy(eventsOf(threads, kind), (event) => event.key).values()].map((copies) => copies[0]!)

/** A family's derived rows. `work` is null when there is nothing to audit. */
export function digestFamily(stored: Thread[]): { rollup: Rollup; work: Work | null } | null {
  const { threads, sessions, sessionIndex, helpers, placed } = placeRequests(stored)
  const sessionOf = (thread: Thread): number => sessionIndex.get(thread.sessionId)!
  const rollup: Rollup = {
    sessions,
    sources: unique(threads.map((thread) => thread.source)).sort((a, b) => a - b),
    items: packItems(rollUp(placed)),
    unlogged: unloggedTokens(threads, sessionIndex),
    limitHits: distinctEvents(threads, 'limit-hit').map(({ at, data }) => ({ at, name: data.name })),
  }

  const descriptions = new Map(eventsOf(threads, 'call').map(({ key, data }) => [key, data.description]))
  const work: Work = {
    helpers,
    mains: threads
      .filter((thread) => !thread.agentId)
      .map((thread) => digestMain(thread, sessionOf(thread)))
      .filter(isPresent),
    failedCalls: distinctEvents(threads, 'result').flatMap(({ at, key, thread, data: { missingType: type } }) =>
      type ? [{ at, session: sessionOf(thread), type, description: descriptions.get(key) ?? null }] : [],
    ),
    ships: distinctEvents(threads, 'ship').map(({ at, thread, data }) => ({
      at,
      session: sessionOf(thread),
      helperKey: thread.agentId ? helperKeyOf(thread) : null,
      action: data.action,
    })),
    hasLoopMarker: eventsOf(threads, 'loop-marker').length > 0,
  }
  const hasWork = helpers.length + work.mains.length + work.failedCalls.length > 0
  return hasWork || placed.length + rollup.limitHits.length > 0 ? { rollup, work: hasWork ? work : null } : null
}
