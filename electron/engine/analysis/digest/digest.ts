import { ascending, isPresent, unique } from '../../../../shared/collections.ts'
import { modelId } from '../../../../shared/models.ts'
import { PROMPT_THRESHOLDS, promptBandOf } from '../../../../shared/pricing.ts'
import { bucketOf } from '../../../../shared/time.ts'
import { helperKeyOf, SEEN, tokensOf, type EventKind, type RequestFact } from '../../facts.ts'
import { digestHelpers } from './helpers.ts'
import { digestMain } from './main-thread.ts'
import { assignOwners, eventsOf, type OwnedThread, type Thread } from './ownership.ts'
import type { Rollup, SessionRecord, SpendRow, Work } from './records.ts'
import { unloggedTokens } from './unlogged.ts'

/** Raise the number when anything in this folder changes its output. Every digest is then rebuilt from facts. */
export const DIGEST_VERSION = `1 ${PROMPT_THRESHOLDS.join(' ')}`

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
  const threads = assignOwners(stored, stored.length > 1)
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
function rollUp(placed: PlacedRequest[]): SpendRow[] {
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
    rows: rollUp(placed),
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
  return hasWork || rollup.rows.length + rollup.limitHits.length > 0 ? { rollup, work: hasWork ? work : null } : null
}
