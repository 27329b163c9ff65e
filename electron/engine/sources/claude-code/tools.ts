import { asLevel } from '../../../../shared/effort.ts'
import type { Call, EventData } from '../../facts.ts'
import { readReport } from '../text/report.ts'
import { asList, asName, asObject, asText, type Loose } from '../values.ts'

export const EDIT_TOOLS: ReadonlySet<unknown> = new Set(['Edit', 'Write', 'MultiEdit', 'NotebookEdit'])

/** The text of a message or tool result, which is a string or a list of blocks. */
export const textOf = (content: unknown): string =>
  asText(content) ??
  asList(content)
    .flatMap((block) => asText(asObject(block).text) ?? [])
    .join('\n')

export const callOf = (input: Loose, request: string): Call => ({
  request,
  type: asName(input.subagent_type) ?? 'general-purpose',
  description: asName(input.description),
  effort: asLevel(input.effort),
  teammate: input.team_name !== undefined,
})

export const failureOf = (text: string): EventData['result'] => ({
  missingType: /Agent type '([^']{1,200})' not found/.exec(text.slice(0, 400))?.[1],
})

export function resultOf(toolUseResult: unknown): EventData['result'] {
  const { agentId, runId, content } = asObject(toolUseResult)
  const report = readReport(asText(asObject(asList(content).at(-1)).text) ?? '')
  return { agentId: asName(agentId) ?? undefined, runId: asName(runId) ?? undefined, report: report ?? undefined }
}

/** The options of each `agent(…)` step that a workflow script writes out in full. */
export function workflowOf(script: string): EventData['workflow'] {
  const literal = (options: string, key: string): string | null =>
    new RegExp(String.raw`\b${key}['"]?\s?:\s?['"]([^'"]{1,200})['"]`).exec(options)?.[1] ?? null
  const agents = (script.match(/\{[^{}]{0,600}\}/g) ?? [])
    .map((options) => ({ options, label: literal(options, 'label'), effort: asLevel(literal(options, 'effort')) }))
    .filter(({ options, label, effort }) => label && (effort || !/\beffort['"]?\s?[:,}]|\.\.\./.test(options)))
    .map(({ label, effort }) => ({ label, effort }))
  return { agents, mentionsEffort: /\beffort['"]?\s?[:,}]/.test(script) }
}
