import { ascending, isPresent, unique } from '../../../../shared/collections.ts'
import { modelId } from '../../../../shared/models.ts'
import { helperKeyOf, SEEN, type EventData, type EventOf, type Report, type RequestFact } from '../../facts.ts'
import { isAdvisorRequest } from '../../sources/claude-code/request.ts'
import { byTime, eventsOf, type OwnedThread, type Thread } from './ownership.ts'
import type { HelperRecord, RunRecord } from './records.ts'

export interface DigestedHelper {
  record: HelperRecord
  /** One list for each run. */
  requests: RequestFact[][]
}

const awaitsTool = (request: RequestFact | undefined): boolean => ((request?.seen ?? 0) & SEEN.toolCall) !== 0

/** What the rest of the family knows of each launch. */
class Launches {
  readonly calls = new Map<string, EventOf<'call'> & { thread: Thread }>()
  readonly results = new Map<string, EventData['result']>()
  readonly callOfAgent = new Map<string, string>()
  readonly workflows = new Map<string, EventData['workflow']>()
  readonly endedAt = new Map<string, number>()
  readonly requests = new Map<string, RequestFact>()
  readonly runStarts: (EventOf<'run-start'> & { thread: Thread })[]

  constructor(threads: OwnedThread[]) {
    // The sort is stable, so of a call and its copies the one in the earliest thread comes first.
    for (const call of eventsOf(threads, 'call')) if (!this.calls.has(call.key)) this.calls.set(call.key, call)
    const scripts = new Map(eventsOf(threads, 'workflow').map(({ key, data }) => [key, data]))
    for (const { key, data } of eventsOf(threads, 'result')) {
      if (data.agentId || !this.results.has(key)) this.results.set(key, data)
      if (data.agentId && !this.callOfAgent.has(data.agentId)) this.callOfAgent.set(data.agentId, key)
      const script = scripts.get(key)
      if (data.runId && script) this.workflows.set(data.runId, script)
    }
    for (const { key, at } of eventsOf(threads, 'ended')) this.endedAt.set(key, at)
    const launching = new Set([...this.calls.values()].map(({ data }) => data.request))
    for (const thread of threads)
      for (const request of thread.own) if (launching.has(request.id)) this.requests.set(request.id, request)
    this.runStarts = eventsOf(threads, 'run-start')
  }
}

/** A message to a helper in the middle of its work steers that run; only one after its report starts another. */
function splitIntoRuns(
  requests: RequestFact[],
  prompts: EventOf<'prompt'>[],
): { prompt?: EventOf<'prompt'>; requests: RequestFact[] }[] {
  const runs = [
    {
      prompt: prompts[0] && prompts[0].at <= (requests[0]?.at ?? Infinity) ? prompts[0] : undefined,
      requests: [] as RequestFact[],
    },
  ]
  let previous: RequestFact | undefined
  let next = 0
  for (const request of requests) {
    let prompt: EventOf<'prompt'> | undefined
    while (next < prompts.length && prompts[next]!.at <= request.at) prompt = prompts[next++]
    if (prompt && previous && !awaitsTool(previous)) runs.push({ prompt, requests: [] })
    runs.at(-1)!.requests.push(request)
    if (!isAdvisorRequest(request)) previous = request
  }
  return runs
}

function runsOf(
  threads: OwnedThread[],
  key: string,
  startedAt: number,
  parentsCopy: Report | undefined,
): { runs: RunRecord[]; requests: RequestFact[][] } {
  const reports = new Map(eventsOf(threads, 'report').map(({ data: { request, ...report } }) => [request, report]))
  const reads = eventsOf(threads, 'read')
  const parts = splitIntoRuns(threads.flatMap((thread) => thread.own).sort(byTime), eventsOf(threads, 'prompt'))
  const starts = parts.map(({ prompt }, index) => (index === 0 ? startedAt : prompt!.at))
  const runs = parts.map(({ prompt, requests }, index): RunRecord => {
    const turns = requests.filter((request) => !isAdvisorRequest(request))
    const at = starts[index]!
    const closing = turns.findLast((request) => !awaitsTool(request) && reports.has(request.id))
    return {
      id: turns[0]?.id ?? key,
      at,
      endedAt: requests.at(-1)?.at ?? at,
      model: turns[0]?.model ?? null,
      levels: unique(turns.map((request) => request.effort).filter(isPresent)),
      requests: turns.length,
      edited: turns.some((request) => request.seen & SEEN.edit),
      cue: prompt?.data.cue ?? null,
      report: (closing ? reports.get(closing.id) : index === 0 ? parentsCopy : undefined) ?? null,
      reads: unique(
        reads
          .filter((read) => read.at >= at && read.at < (starts[index + 1] ?? Infinity))
          .map((read) => read.data.path),
      ),
    }
  })
  return { runs, requests: parts.map((part) => part.requests) }
}

function workflowOptionsOf(script: EventData['workflow'] | undefined, label: string | null): HelperRecord['workflow'] {
  const levels = unique(script?.agents.filter((agent) => agent.label === label).map((agent) => agent.effort) ?? [])
  if (levels.length === 1) return { effort: levels[0]!, known: true }
  return { effort: null, known: script !== undefined && !script.mentionsEffort }
}

function unfinishedOf(threads: OwnedThread[], last: RequestFact | undefined, endedAt = 0): HelperRecord['unfinished'] {
  const attempt = eventsOf(threads, 'attempt').at(-1)
  const askedAt = Math.max(attempt?.at ?? 0, eventsOf(threads, 'prompt').at(-1)?.at ?? 0)
  const at = Math.max(askedAt, last?.at ?? 0)
  const hasReported = last !== undefined && !awaitsTool(last) && last.at >= askedAt
  return hasReported || endedAt >= at ? null : { ...attempt?.data, at }
}

function digestHelper(
  threads: OwnedThread[],
  launches: Launches,
  sessionIndex: Map<string, number>,
): DigestedHelper | null {
  const [first] = threads.toSorted(ascending((thread) => thread.start?.at ?? Infinity))
  if (!first?.start || threads.every((thread) => thread.own.length === 0 && thread.events.length === 0)) return null
  const { agentId: id, start } = first
  const key = helperKeyOf(first)
  const meta: EventData['meta'] = Object.assign(
    {},
    ...eventsOf(threads, 'meta')
      .reverse()
      .map(({ data }) => data),
  )
  const callId = meta.callId ?? launches.callOfAgent.get(id) ?? ''
  const call = launches.calls.get(callId)
  const request = call && launches.requests.get(call.data.request)
  const iteration = eventsOf(threads, 'iteration')[0]?.data ?? null
  const { runs, requests } = runsOf(threads, key, start.at, launches.results.get(callId)?.report)
  if (iteration) runs[0]!.endedAt = iteration.endedAt ?? start.at
  const description = meta.description ?? call?.data.description ?? null
  const caller = call?.thread.agentId
  const runStart =
    start.entrypoint?.startsWith('sdk') &&
    launches.runStarts.findLast(({ at, thread }) => at <= start.at && thread.sessionId === first.sessionId)

  const record: HelperRecord = {
    id,
    key,
    session: sessionIndex.get(first.sessionId)!,
    parentId: meta.parentId ?? (caller && caller !== id ? caller : null),
    type: meta.type ?? call?.data.type ?? iteration?.agent ?? null,
    description,
    version: start.version,
    builtIn: meta.builtIn ?? null,
    callEffort: call?.data.effort ?? meta.effort ?? null,
    launcher: call
      ? {
          request: call.data.request,
          at: call.at,
          level: request?.effort ?? null,
          model: request ? modelId(request.model) : null,
          skill: request?.skill ?? null,
          runStartedAt: runStart ? runStart.at : null,
          teammate: call.data.teammate,
        }
      : null,
    workflow: meta.runId ? workflowOptionsOf(launches.workflows.get(meta.runId), description) : null,
    skill: requests[0]?.[0]?.skill ?? null,
    unfinished: iteration
      ? iteration.endedAt === null && !iteration.outcome
        ? { at: start.at }
        : null
      : unfinishedOf(
          threads,
          requests.at(-1)?.findLast((turn) => !isAdvisorRequest(turn)),
          launches.endedAt.get(id),
        ),
    iteration,
    runs,
  }
  return { record, requests }
}

/** Every helper of a family, in order of start. */
export function digestHelpers(threads: OwnedThread[], sessionIndex: Map<string, number>): DigestedHelper[] {
  const byHelper = Map.groupBy(
    threads.filter((thread) => thread.agentId),
    helperKeyOf,
  )
  if (byHelper.size === 0) return []
  const launches = new Launches(threads)
  return [...byHelper.values()]
    .map((parts) => digestHelper(parts, launches, sessionIndex))
    .filter(isPresent)
    .sort(
      ascending(
        ({ record }) => record.runs[0]!.at,
        ({ record }) => record.launcher?.at ?? 0,
        ({ record }) => record.key,
      ),
    )
}
