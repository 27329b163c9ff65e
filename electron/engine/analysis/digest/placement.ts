import { ascending } from '../../../../shared/collections.ts'
import type { RequestFact } from '../../facts.ts'
import { digestHelpers } from './helpers.ts'
import { assignOwners, eventsOf, type OwnedThread, type Thread } from './ownership.ts'
import type { SessionRecord } from './records.ts'

export const MAIN_THREAD = -1

export interface PlacedRequest {
  request: RequestFact
  session: number
  run: number
}

function sessionsOf(threads: OwnedThread[]): SessionRecord[] {
  return [...Map.groupBy(threads, (thread) => thread.sessionId)]
    .map(([id, parts]) => {
      const first = parts.toSorted(
        ascending(
          (part) => Number(part.agentId !== '' || !part.start),
          (part) => part.start?.at ?? Infinity,
        ),
      )[0]!
      return {
        id,
        source: first.source,
        cwd: first.start?.cwd ?? null,
        title: eventsOf(parts, 'title').at(-1)?.data.text ?? null,
        startedAt: first.own[0]?.at ?? first.start?.at ?? 0,
        isWorca: first.start?.entrypoint === 'worca',
      }
    })
    .sort(
      ascending(
        (session) => session.startedAt,
        (session) => session.id,
      ),
    )
}

/** Works out, from facts alone, which session and run each request of a family belongs to. */
export function placeRequests(stored: Thread[]) {
  const threads = assignOwners(stored)
  const sessions = sessionsOf(threads)
  const sessionIndex = new Map(sessions.map(({ id }, index) => [id, index]))
  const helpers = digestHelpers(threads, sessionIndex)
  const runOf = new Map<RequestFact, number>()
  for (const [run, requests] of helpers.flatMap((helper) => helper.requests).entries())
    for (const request of requests) runOf.set(request, run)

  const placed: PlacedRequest[] = []
  for (const { own, agentId, sessionId } of threads) {
    const session = sessionIndex.get(sessionId)!
    for (const request of own)
      placed.push({ request, session, run: agentId ? (runOf.get(request) ?? MAIN_THREAD) : MAIN_THREAD })
  }
  return { threads, sessions, sessionIndex, helpers: helpers.map(({ record }) => record), placed }
}
