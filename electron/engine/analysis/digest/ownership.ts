import { ascending } from '../../../../shared/collections.ts'
import type { EventKind, EventOf, RequestFact, ThreadFacts } from '../../facts.ts'

export type Thread = ThreadFacts & { source: number }

export interface OwnedThread extends Thread {
  /** The requests that were made here, in order. `requests` also has those that it only repeats. */
  own: RequestFact[]
}

export const byTime = (a: RequestFact, b: RequestFact): number => a.at - b.at || (a.id < b.id ? -1 : 1)

export function eventsOf<K extends EventKind>(
  threads: readonly Thread[],
  kind: K,
): (EventOf<K> & { thread: Thread })[] {
  const found: (EventOf<K> & { thread: Thread })[] = []
  for (const thread of threads) {
    for (const event of thread.events) if (event.kind === kind) found.push({ ...(event as EventOf<K>), thread })
  }
  return found.sort((a, b) => a.at - b.at)
}

/**
 * When a thread first did something of its own. A fork copies its parent's history and does not name the parent,
 * but whatever is its own comes after all that it copied.
 */
function ownSince(thread: Thread, sightings: Map<RequestFact, number>, helpersSince: Map<string, number>): number {
  return Math.min(
    thread.openedAt ?? Infinity,
    (!thread.agentId && helpersSince.get(thread.sessionId)) || Infinity,
    (thread.requests.find((request) => sightings.get(request) === 1) ?? thread.requests.at(-1))?.at ?? Infinity,
  )
}

/** Gives each request to the thread that made it, whatever the order of reading. Earliest thread first. */
export function assignOwners(threads: Thread[], mayShare: boolean): OwnedThread[] {
  for (const thread of threads) thread.requests.sort(byTime)
  const sightings = new Map<RequestFact, number>()
  const helpersSince = new Map<string, number>()
  for (const { requests, agentId, sessionId, openedAt } of threads) {
    if (mayShare) for (const request of requests) sightings.set(request, (sightings.get(request) ?? 0) + 1)
    if (agentId && openedAt) helpersSince.set(sessionId, Math.min(openedAt, helpersSince.get(sessionId) ?? Infinity))
  }
  const ranked = threads
    .map((thread) => ({ thread, since: ownSince(thread, sightings, helpersSince) }))
    .sort(
      ascending(
        ({ thread }) => Number(thread.agentId !== ''),
        ({ since }) => since,
        ({ thread }) => `${thread.sessionId} ${thread.agentId}`,
        ({ thread }) => thread.source,
      ),
    )
  return ranked.map(({ thread }) => ({
    ...thread,
    own: mayShare ? thread.requests.filter((request) => sightings.delete(request)) : thread.requests,
  }))
}
