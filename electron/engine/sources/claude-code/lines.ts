import { decode, parseObject, type Loose } from '../values.ts'
import { compileShape, isTooDeep, skim, type Wanted } from './skim.ts'
import type { Transcript } from './transcript.ts'

const keys = (list: string): Wanted => Object.fromEntries(list.split(' ').map((key) => [key, true]))

const MESSAGE: Wanted = {
  ...keys('id model stop_reason'),
  content: { ...keys('type text name id tool_use_id is_error'), input: keys('command file_path') },
  usage: {
    ...keys(
      'input_tokens output_tokens cache_creation_input_tokens cache_read_input_tokens speed service_tier inference_geo',
    ),
    cache_creation: keys('ephemeral_5m_input_tokens ephemeral_1h_input_tokens'),
    server_tool_use: keys('web_search_requests'),
    iterations: keys('type'),
  },
}

/** The keys that `Transcript` reads from every line. For any other it asks for the whole line. */
const LINE = compileShape({
  ...keys(
    'type timestamp sessionId agentId isSidechain cwd version entrypoint effort attributionSkill content querySource parentToolUseID',
  ),
  message: MESSAGE,
  params: { model: true, output_config: keys('effort') },
  data: { ...keys('type agentId'), message: { ...keys('type timestamp effort attributionSkill'), message: MESSAGE } },
})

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
  if (isTooDeep(buffer, from)) return 'bad'
  const text = decode(buffer.subarray(from, to))
  const line = /^\s*\{/.test(text) ? parseObject(text) : null
  if (!line) return text.trim() ? 'bad' : 'blank'
  return transcript.read(line, () => line) ? 'read' : 'bad'
}
