import { decode, parseObject, type Loose } from '../values.ts'
import { shapeOf, type Shape } from '../skim/shape.ts'
import { isTooDeep, skim } from '../skim/skim.ts'
import type { Transcript } from './transcript.ts'

const _ = undefined

const usageShape = (): Shape =>
  shapeOf(
    () => ({
      input_tokens: _,
      output_tokens: _,
      cache_creation_input_tokens: _,
      cache_read_input_tokens: _,
      speed: _,
      service_tier: _,
      inference_geo: _,
      cache_creation: _,
      server_tool_use: _,
      iterations: _,
    }),
    {
      isCounts: true,
      inner: {
        cache_creation: shapeOf(() => ({ ephemeral_5m_input_tokens: _, ephemeral_1h_input_tokens: _ })),
        server_tool_use: shapeOf(() => ({ web_search_requests: _ })),
        iterations: shapeOf(() => ({ type: _ })),
      },
    },
  )
const TEXT_BLOCK = shapeOf(() => ({ text: _ }), { lazy: ['text'] })
const TOOL_INPUT = shapeOf(
  () => ({
    command: _,
    file_path: _,
    path: _,
    output_mode: _,
    description: _,
    prompt: _,
    script: _,
    subagent_type: _,
    effort: _,
    team_name: _,
  }),
  { lazy: ['command', 'file_path', 'path', 'description', 'prompt', 'script'] },
)
const BLOCK = shapeOf(() => ({ type: _, text: _, name: _, id: _, tool_use_id: _, is_error: _, input: _ }), {
  lazy: ['text', 'id', 'tool_use_id'],
  inner: { input: TOOL_INPUT },
})
const messageShape = (): Shape =>
  shapeOf(() => ({ id: _, model: _, stop_reason: _, content: _, usage: _ }), {
    lazy: ['id', 'content'],
    inner: { content: BLOCK, usage: usageShape() },
  })
const TOOL_USE_RESULT = shapeOf(() => ({ agentId: _, runId: _, content: _ }), {
  lazy: ['content'],
  inner: { content: TEXT_BLOCK },
})
const INNER_TURN = shapeOf(
  () => ({
    type: _,
    timestamp: _,
    effort: _,
    attributionSkill: _,
    isMeta: _,
    isCompactSummary: _,
    message: _,
    toolUseResult: _,
  }),
  {
    lazy: ['timestamp'],
    inner: { message: messageShape(), toolUseResult: TOOL_USE_RESULT },
  },
)

/** The keys that `Transcript` reads from every line. For any other it asks for the whole line. */
const LINE = shapeOf(
  () => ({
    type: _,
    timestamp: _,
    sessionId: _,
    agentId: _,
    isSidechain: _,
    cwd: _,
    version: _,
    entrypoint: _,
    effort: _,
    attributionSkill: _,
    content: _,
    querySource: _,
    parentToolUseID: _,
    isMeta: _,
    isCompactSummary: _,
    message: _,
    toolUseResult: _,
    params: _,
    data: _,
  }),
  {
    lazy: ['timestamp', 'cwd', 'version', 'entrypoint', 'content', 'parentToolUseID'],
    inner: {
      message: messageShape(),
      toolUseResult: TOOL_USE_RESULT,
      params: shapeOf(() => ({ model: _, output_config: _ }), {
        inner: { output_config: shapeOf(() => ({ effort: _ })) },
      }),
      data: shapeOf(() => ({ type: _, agentId: _, message: _ }), { inner: { message: INNER_TURN } }),
    },
  },
)

export type LineResult = 'read' | 'blank' | 'bad'

/** Gives `transcript` the line in `buffer[from..to)`. `buffer[to]` must be a newline. */
export function readLine(transcript: Transcript, buffer: Buffer, from: number, to: number): LineResult {
  const skimmed = skim(buffer, from, to, LINE, transcript.canSkip)
  if (skimmed === 'enough') return 'read'
  if (skimmed === 'too-deep') return 'bad'
  if (skimmed !== 'unusual') {
    let whole: Loose | undefined
    return transcript.read(skimmed, () => (whole ??= parseObject(buffer.toString('utf8', from, to)) ?? skimmed))
      ? 'read'
      : 'bad'
  }
  if (isTooDeep(buffer, from, to)) return 'bad'
  const text = decode(buffer.subarray(from, to))
  const line = /^\s*\{/.test(text) ? parseObject(text) : null
  if (!line) return text.trim() ? 'bad' : 'blank'
  return transcript.read(line, () => line) ? 'read' : 'bad'
}
