import { decode, parseObject, type Loose } from '../values.ts'
import { isTooDeep, shapeOf, skim } from './skim.ts'
import type { Transcript } from './transcript.ts'

const _ = undefined

const USAGE = shapeOf(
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
    cache_creation: shapeOf(() => ({ ephemeral_5m_input_tokens: _, ephemeral_1h_input_tokens: _ })),
    server_tool_use: shapeOf(() => ({ web_search_requests: _ })),
    iterations: shapeOf(() => ({ type: _ })),
  },
)
const BLOCK = shapeOf(() => ({ type: _, text: _, name: _, id: _, tool_use_id: _, is_error: _, input: _ }), {
  input: shapeOf(() => ({ command: _, file_path: _ })),
})
const MESSAGE = shapeOf(() => ({ id: _, model: _, stop_reason: _, content: _, usage: _ }), {
  content: BLOCK,
  usage: USAGE,
})
const INNER_TURN = shapeOf(() => ({ type: _, timestamp: _, effort: _, attributionSkill: _, message: _ }), {
  message: MESSAGE,
})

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
    message: _,
    params: _,
    data: _,
  }),
  {
    message: MESSAGE,
    params: shapeOf(() => ({ model: _, output_config: _ }), { output_config: shapeOf(() => ({ effort: _ })) }),
    data: shapeOf(() => ({ type: _, agentId: _, message: _ }), { message: INNER_TURN }),
  },
)

export type LineResult = 'read' | 'blank' | 'bad'

/** Gives `transcript` the line in `buffer[from..to)`. `buffer[to]` must be a newline. */
export function readLine(transcript: Transcript, buffer: Buffer, from: number, to: number): LineResult {
  const skimmed = skim(buffer, from, to, LINE, transcript.canSkip)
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
