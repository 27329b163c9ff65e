import { asLevel } from '../../../../shared/effort.ts'
import { TARIFF } from '../../../../shared/pricing.ts'
import { SEEN, type RequestFact } from '../../facts.ts'
import { asCount, asList, asName, asObject, isObject, type Loose } from '../values.ts'

/** Counts that some tool turned into text would otherwise pass as a free request. */
export const hasCounts = (usage: unknown): boolean =>
  isObject(usage) && typeof usage.input_tokens !== 'string' && typeof usage.output_tokens !== 'string'

/** One line's view of a request, from the API's `usage` object. */
export function requestFromUsage(id: string, at: number, model: string, usage: Loose): RequestFact {
  const split = asObject(usage.cache_creation)
  const cacheWrite1h = asCount(split.ephemeral_1h_input_tokens)
  return {
    id,
    at,
    model,
    effort: null,
    skill: null,
    input: asCount(usage.input_tokens),
    output: asCount(usage.output_tokens),
    cacheWrite: Math.max(
      asCount(usage.cache_creation_input_tokens),
      asCount(split.ephemeral_5m_input_tokens) + cacheWrite1h,
    ),
    cacheWrite1h,
    cacheRead: asCount(usage.cache_read_input_tokens),
    searches: asCount(asObject(usage.server_tool_use).web_search_requests),
    tariff:
      (usage.speed === 'fast' ? TARIFF.fast : 0) |
      (usage.inference_geo === 'us' ? TARIFF.usOnly : 0) |
      (usage.service_tier === 'batch' ? TARIFF.batch : 0),
    seen: 0,
    reportedUsd: null,
  }
}

export function requestFromLine(line: Loose, message: Loose, id: string, at: number): RequestFact {
  const request = requestFromUsage(id, at, asName(message.model) ?? 'unknown', asObject(message.usage))
  request.effort = asLevel(line.effort)
  request.skill = asName(line.attributionSkill)
  if (message.stop_reason) request.seen = SEEN.finalUsage
  return request
}

const isAdvice = (iteration: unknown): boolean => asObject(iteration).type === 'advisor_message'
export const hasAdvice = (message: Loose): boolean => asList(asObject(message.usage).iterations).some(isAdvice)

const ADVISOR_MARK = '#advisor-'
export const isAdvisorRequest = ({ id }: RequestFact): boolean => id.includes(ADVISOR_MARK)

/** An advisor's tokens appear only among the iterations. The other iterations repeat the total, or are unbilled. */
export function advisorRequests(message: Loose, id: string, at: number): RequestFact[] {
  return asList(asObject(message.usage).iterations)
    .filter(isAdvice)
    .map(asObject)
    .map((usage, index) => ({
      ...requestFromUsage(`${id}${ADVISOR_MARK}${index + 1}`, at, asName(usage.model) ?? 'unknown', usage),
      seen: SEEN.finalUsage,
    }))
}
