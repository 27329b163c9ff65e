import { ensure } from '../../../../shared/collections.ts'
import { asLevel, readLevel } from '../../../../shared/effort.ts'
import { modelId } from '../../../../shared/models.ts'
import { addTokens, noTokens, type Tokens } from '../../../../shared/spend.ts'
import { emptyThread, type EventData, type ThreadFacts } from '../../facts.ts'
import { asCount, asName, asObject, clip, type Loose } from '../values.ts'
import type { LogPlace } from './layout.ts'
import { textOf } from './tools.ts'

/** From the answer to `/effort`, which also tells when the variable overrides it. */
export function effortCommandOf(text: string): EventData['effort-command'] | null {
  if (!text.startsWith('<local-command-stdout>')) return null
  const reply = text.slice(0, 400)
  const overridden = /CLAUDE_CODE_EFFORT_LEVEL=(\w{1,12}) overrides(?:.*clear it and (\w+) takes)?/.exec(reply)
  const asked = overridden ? overridden[2] : /Set effort level to (\w+)/.exec(reply)?.[1]
  if (!overridden && !asked) return null
  return { level: asked === 'ultracode' ? 'xhigh' : readLevel(asked ?? ''), variable: overridden?.[1] ?? null }
}

/** The helper that a task notification reports as over. */
export const notifiedHelper = (text: string): string | null =>
  /^<task-notification>\s{0,9}<task-id>(a\w{6,40})</.exec(text)?.[1] ?? null

export function costStateOf(line: Loose): EventData['cost-state'] {
  const byModel = new Map<string, Tokens>()
  for (const [model, usage] of Object.entries(asObject(line.modelUsage))) {
    const counts = asObject(usage)
    const cacheWrite1h = asCount(counts.cacheCreationEphemeral1hInputTokens)
    addTokens(ensure(byModel, modelId(clip(model)), noTokens), {
      input: asCount(counts.inputTokens),
      output: asCount(counts.outputTokens),
      cacheWrite5m: Math.max(0, asCount(counts.cacheCreationInputTokens) - cacheWrite1h),
      cacheWrite1h,
      cacheRead: asCount(counts.cacheReadInputTokens),
    })
  }
  return { startedAt: asCount(line.startTime), tokens: Object.fromEntries(byModel) }
}

/** A plan limit, as opposed to a busy API. Older releases name the window only in prose. */
export function limitHitOf(line: Loose): EventData['limit-hit'] | null {
  const name = asName(asObject(line.quotaLimits).rateLimitType)
  if (name) return { name }
  const text = textOf(asObject(line.message).content).slice(0, 200)
  if (line.error !== 'rate_limit' || !/^You['’](ve (hit|reached) your|re out of)|limit reached/i.test(text)) return null
  return { name: /session|5-hour/i.test(text) ? 'five_hour' : /week/i.test(text) ? 'seven_day' : null }
}

export function readMeta(meta: Loose, place: LogPlace): ThreadFacts {
  const thread = emptyThread(place.sessionId, place.agentId)
  const data: EventData['meta'] = {
    type: asName(meta.agentType) ?? undefined,
    description: asName(meta.description) ?? undefined,
    callId: asName(meta.toolUseId) ?? undefined,
    parentId: asName(meta.parentAgentId) ?? undefined,
    effort: asLevel(meta.effort) ?? undefined,
    builtIn: typeof meta.isBuiltIn === 'boolean' ? meta.isBuiltIn : undefined,
    runId: place.runId,
  }
  thread.events.push({ kind: 'meta', key: 'file', at: 0, data })
  return thread
}
