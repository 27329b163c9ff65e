import type { Trigger, Verdict } from '../../../../shared/contract/work.ts'
import { asLevel } from '../../../../shared/effort.ts'
import { emptyThread, SEEN, type ThreadFacts, type WorcaIteration } from '../../facts.ts'
import { requestFromUsage } from '../claude-code/request.ts'
import { asCount, asList, asName, asObject, asTime, parseObject, type Loose } from '../values.ts'

const LOOPBACKS: ReadonlyMap<unknown, Trigger> = new Map([
  ['test_failure', 'test-failure'],
  ['review_changes', 'review-changes'],
  ['plan_review_revise', 'replan'],
  ['restart_planning', 'replan'],
])

const CHECKING_STAGES = new Set(['test', 'review', 'plan_review'])
const VERDICTS: ReadonlyMap<unknown, Verdict> = new Map([
  ['success', 'pass'],
  ['approve', 'pass'],
  ...['test_failure', 'request_changes', 'reject', 'rejected', 'revise', 'restart_planning'].map(
    (outcome) => [outcome, 'fail'] as const,
  ),
])

export interface Assignment {
  at: number
  task: string
}

/** From a line of events.jsonl, which alone has the right task for each iteration. */
export function assignmentOf(line: string): Assignment | null {
  const event = line.includes('pipeline.bead.assigned') ? parseObject(line) : null
  const [at, task] = [asTime(event?.timestamp), asName(asObject(event?.payload).bead_id)]
  return event?.event_type === 'pipeline.bead.assigned' && at !== null && task ? { at, task } : null
}

function iterationOf(stage: string, record: Loose, title: string | null, assignments: Assignment[]): WorcaIteration {
  const [effort, output] = [asObject(record.effort), asObject(record.output)]
  const endedAt = asTime(record.completed_at)
  const labelled = asName(record.bead_id)
  const task = assignments.findLast(({ at }) => at <= (endedAt ?? Infinity))?.task
  const tookLabel = asObject(effort.bead_classified).applied === true && record.trigger === 'next_bead'
  const verdict = CHECKING_STAGES.has(stage) ? (VERDICTS.get(record.outcome) ?? null) : null
  const listed = output.failures ?? output.issues
  return {
    agent: asName(record.agent) ?? stage,
    stage,
    title,
    model: asName(record.model),
    endedAt,
    loopback: LOOPBACKS.get(record.trigger) ?? null,
    verdict,
    outcome: asName(record.outcome),
    // An approving review may still list suggestions.
    failures: verdict === 'pass' ? 0 : Array.isArray(listed) ? listed.length : null,
    effort: {
      level: asLevel(effort.level),
      requested: asLevel(effort.requested),
      base: asLevel(effort.base),
      cappedFrom: asLevel(effort.capped_from),
      source: asName(effort.source),
    },
    borrowedLabel: tookLabel && task && labelled && task !== labelled ? { task, from: labelled } : null,
  }
}

/** One thread for each iteration that launched an agent. A stage's own cost is its last iteration's, so it is not read. */
export function readRun(status: Loose, project: string, assignments: Assignment[]): ThreadFacts[] {
  const runId = asName(status.run_id)
  if (!runId) return []
  const sessionId = `worca-${runId}`
  const title = asName(asObject(status.work_request).title)

  return Object.entries(asObject(status.stages)).flatMap(([stage, details]) =>
    asList(asObject(details).iterations)
      .map(asObject)
      .flatMap((record, index) => {
        const at = asTime(record.started_at)
        if (at === null || !record.agent) return []
        const id = `${sessionId}-${asName(stage)}-${asCount(record.number) || index + 1}`.padEnd(17, '-')
        const iteration = iterationOf(stage, record, title, assignments)
        const thread = emptyThread(sessionId, id)
        thread.start = { at, cwd: project, version: null, entrypoint: 'worca' }
        thread.events.push({ kind: 'iteration', key: '', at, data: iteration })
        if (title) thread.events.push({ kind: 'title', key: '', at, data: { text: title } })

        const usage = asObject(record.token_usage)
        const cost = record.cost_usd ?? usage.total_cost_usd
        if (!record.token_usage && !cost) return [thread]
        const request = requestFromUsage(id, at, asName(usage.model) ?? iteration.model ?? 'unknown', {
          ...usage,
          cache_creation: {
            ephemeral_5m_input_tokens: usage.cache_ephemeral_5m_tokens,
            ephemeral_1h_input_tokens: usage.cache_ephemeral_1h_tokens,
          },
          server_tool_use: usage,
        })
        // worca writes zero for a model that it has no price for.
        const reportedUsd = typeof cost === 'number' && cost > 0 ? cost : null
        thread.requests.push({ ...request, effort: iteration.effort.level, seen: SEEN.finalUsage, reportedUsd })
        return [thread]
      }),
  )
}
