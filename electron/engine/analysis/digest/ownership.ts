import { ascending } from '../../../../shared/collections.ts'
import type { EventKind, EventOf, RequestFact } from '../../facts.ts'
import type { StoredThread } from '../../store/read-facts.ts'

export type Thread = Omit<StoredThread, 'parser'>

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
    for (const event of thread.events) {
      if (event.kind !== kind) continue
      const { key, at, data } = event as EventOf<K>
      found.push({ kind, key, at, data, thread })
    }
  }
  return found.sort((a, b) => a.at - b.at)
}

/**
 * When a thread first did something of its own. A fork copies its parent's history and does not name the parent,
 * but whatever is its own comes after all that it copied.
 */
function ownSince(thread: Thread, shared: Set<RequestFact>, helpersSince: Map<string, number>): number {
  return Math.min(
    thread.openedAt ?? Infinity,
    (!thread.agentId && helpersSince.get(thread.sessionId)) || Infinity,
    (thread.requests.find((request) => !shared.has(request)) ?? thread.requests.at(-1))?.at ?? Infinity,
  )
}

/** Gives each request to the thread that made it, whatever the order of reading. Earliest thread first. */
export function assignOwners(threads: Thread[]): OwnedThread[] {
  for (const thread of threads) thread.requests.sort(byTime)
  const shared = new Set(threads.flatMap(({ copies }) => copies))
  const helpersSince = new Map<string, number>()
  for (const { agentId, sessionId, openedAt } of threads) {
    if (agentId && openedAt) helpersSince.set(sessionId, Math.min(openedAt, helpersSince.get(sessionId) ?? Infinity))
  }
  const ranked = threads
    .map((thread) => ({ thread, since: ownSince(thread, shared, helpersSince) }))
    .sort(
      ascending(
        ({ thread }) => Number(thread.agentId !== ''),
        ({ since }) => since,
        ({ thread }) => `${thread.sessionId} ${thread.agentId}`,
        ({ thread }) => thread.source,
      ),
    )
  const unclaimed = new Set(shared)
  const claims = (request: RequestFact): boolean => !shared.has(request) || unclaimed.delete(request)
  return ranked.map(({ thread }) => ({
    ...thread,
    own: shared.size > 0 ? thread.requests.filter(claims) : thread.requests,
  }))
}
