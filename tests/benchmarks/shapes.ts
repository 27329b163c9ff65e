import { closeSync, mkdirSync, openSync, writeFileSync, writeSync } from 'node:fs'
import { dirname, join } from 'node:path'

const START = Date.parse('2026-01-05T09:00Z')
const hex = (number, length) => (Math.imul(number + 1, 2_654_435_761) >>> 0).toString(16).padStart(length, '0')
const sessionId = (number) => `${hex(number, 8)}-0000-4000-8000-${String(number).padStart(12, '0')}`
const codeOf = (bytes) =>
  'const total = items.reduce((sum, item) => sum + item.price, 0) // "rounded"\n'.repeat(bytes / 77)

let turns = 0

/** A reply of two lines that calls a tool, and the tool's result. With `text`, a closing reply instead. */
function turn(
  session,
  {
    agentId = undefined,
    resultBytes = 6000,
    text = undefined,
    tool = { name: 'Bash', input: { command: 'npm test' } },
  } = {},
) {
  const number = ++turns
  const line = (fields) =>
    `${JSON.stringify({
      parentUuid: sessionId(number),
      isSidechain: Boolean(agentId),
      agentId,
      ...fields,
      uuid: sessionId(number + 1),
      timestamp: new Date(START + (session % 360) * 86_400_000 + (number % 500_000) * 1000).toISOString(),
      userType: 'external',
      entrypoint: 'cli',
      cwd: `/home/dev/code/project-${session % 40}`,
      sessionId: sessionId(session),
      version: '2.1.358',
      gitBranch: 'main',
    })}\n`
  const usage = {
    input_tokens: 3,
    cache_creation_input_tokens: 900,
    cache_read_input_tokens: 40_000,
    output_tokens: 100 + (number % 700),
    service_tier: 'standard',
  }
  const reply = (block) =>
    line({
      message: {
        model: 'claude-opus-5-6',
        id: `msg_${hex(number, 24)}`,
        type: 'message',
        role: 'assistant',
        content: [block],
        stop_reason: text ? 'end_turn' : 'tool_use',
        usage,
      },
      requestId: `req_${hex(number, 24)}`,
      type: 'assistant',
      effort: 'medium',
    })
  if (text) return reply({ type: 'text', text })
  const id = `toolu_${hex(number, 24)}`
  const result = line({
    type: 'user',
    message: { role: 'user', content: [{ tool_use_id: id, type: 'tool_result', content: codeOf(resultBytes) }] },
  })
  return reply({ type: 'thinking', thinking: codeOf(600) }) + reply({ type: 'tool_use', id, ...tool }) + result
}

function writeLog(folder, name, count, turnAt) {
  const path = join(folder, 'projects', name)
  mkdirSync(dirname(path), { recursive: true })
  const file = openSync(path, 'w')
  for (let index = 0; index < count; index += 1) writeSync(file, turnAt(index))
  closeSync(file)
  return path
}

const writeSession = (folder, session, count, options) =>
  writeLog(folder, `project-${session % 40}/${sessionId(session)}.jsonl`, count, () => turn(session, options))

function writeLoop(folder, session, helpers) {
  const roleOf = (index) =>
    index % 2 ? ['loop-checker', `Check task ${index >> 2}`] : ['loop-builder', `Build task ${index >> 2}`]
  const call = (index) => ({
    name: 'Agent',
    input: { subagent_type: roleOf(index)[0], description: roleOf(index)[1], prompt: 'Do it.' },
  })
  writeLog(folder, `project-${session % 40}/${sessionId(session)}.jsonl`, helpers, (index) => {
    const launch = turn(session, { tool: call(index), resultBytes: 300 })
    const [agentId, toolUseId] = [`a${hex(turns, 16)}`, `toolu_${hex(turns, 24)}`]
    const text = index % 2 ? `Verdict: ${index % 4 === 1 ? 'FAIL' : 'PASS'}\nEffort: medium` : 'Done.'
    const path = writeLog(
      folder,
      `project-${session % 40}/${sessionId(session)}/subagents/agent-${agentId}.jsonl`,
      10,
      (step) => turn(session, { agentId, text: step === 9 ? text : undefined }),
    )
    writeFileSync(
      path.replace(/jsonl$/, 'meta.json'),
      JSON.stringify({ agentType: roleOf(index)[0], description: roleOf(index)[1], toolUseId }),
    )
    return launch
  })
}

const times = (count, write) => Array.from({ length: count }, (_, index) => write(index))

/** Claude folders of invented work, each hard in its own way. */
export const SHAPES = {
  year: (folder) =>
    times(720, (session) => (session % 4 ? writeSession(folder, session, 150) : writeLoop(folder, session, 12))),
  'small-files': (folder) => times(50_000, (session) => writeSession(folder, session, 2)),
  'one-file': (folder) => writeSession(folder, 0, 220_000),
  'long-lines': (folder) => times(4, (session) => writeSession(folder, session, 10, { resultBytes: 24_000_000 })),
  'many-helpers': (folder) => writeLoop(folder, 0, 2000),
}
