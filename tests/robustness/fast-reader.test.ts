import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { placeOf } from '../../electron/engine/sources/claude-code/layout.ts'
import { noCarry } from '../../electron/engine/sources/claude-code/carry.ts'
import { readLine } from '../../electron/engine/sources/claude-code/lines.ts'
import { Transcript } from '../../electron/engine/sources/claude-code/transcript.ts'
import { FIXTURES } from '../support/scratch.ts'
import { filesUnder, sized } from './harness.ts'

const timestamp = '2026-12-01T10:00:00.000Z'
const reply = (id, content, fields = {}) => ({
  type: 'assistant',
  timestamp,
  message: { id, model: 'claude-opus-5-6', content, usage: { input_tokens: 7, output_tokens: 9 } },
  ...fields,
})
const turn = (content, fields = {}) => ({ type: 'user', timestamp, message: { content }, ...fields })
const progress = (message) => ({ type: 'progress', data: { type: 'agent_progress', agentId: 'a1', message } })
const quoted = JSON.stringify(reply('msg_quoted', []))

/** What the recordings lack: quoted log lines, helpers inside progress lines, and the chains of Claude Code 1.0. */
const RARE_LINES = [
  reply('msg_1', [{ type: 'tool_use', id: 't1', name: 'Bash', input: { command: 'git push # é "\\' } }]),
  turn([{ type: 'tool_result', tool_use_id: 't1', content: `${quoted}\n${quoted}` }]),
  turn([{ type: 'tool_result', tool_use_id: 't0', content: quoted }], { toolUseResult: JSON.parse(quoted) }),
  { type: 'api-request-blob', message: JSON.parse(quoted).message },
  progress(turn('Review the parser')),
  progress(reply('msg_2', [{ type: 'text', text: 'PASS ✔' }], { effort: 'high', attributionSkill: 'loop' })),
  reply('msg_1', [{ type: 'text', text: 'EFFORT-LOOP CHECK: 1' }]),
  turn('<local-command-stdout>Set effort level to low'),
  reply('msg_3', [{ type: 'tool_use', id: 't2', name: 'Task', input: { prompt: 'Build it' } }]),
  turn('Build it', { isSidechain: true, uuid: 'u1', parentUuid: null }),
  reply('msg_4', [{ type: 'text', text: 'FAIL' }], { isSidechain: true, uuid: 'u2', parentUuid: 'u1' }),
]

function readBoth(path, texts) {
  const [fast, plain] = [0, 1].map(() => new Transcript(placeOf(path), noCarry()))
  for (const text of texts) {
    const [bytes, line] = [Buffer.from(`${text}\n`), JSON.parse(text)]
    expect(readLine(fast, bytes, 0, bytes.length - 1)).toBe(plain.read(line, () => line) ? 'read' : 'bad')
  }
  expect([fast.threads, fast.carry]).toEqual([plain.threads, plain.carry])
  return fast.threads
}

/** The same value as other JSON text. `next(n)` gives a number below n. */
function respell(value, next, escapesKeys) {
  const space = () => ['', '', ' ', '\t', ' \r '][next(5)]
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  const text = (string, mayEscape) =>
    mayEscape && string.length < 200 && next(4) === 0
      ? `"${string.replace(/[^]/g, (one) => (next(2) ? escape(one) : JSON.stringify(one).slice(1, -1)))}"`
      : JSON.stringify(string)
  const spell = (item) => {
    if (typeof item === 'string') return text(item, true)
    if (Number.isSafeInteger(item)) return `${item}${['', '', '.0', 'e0'][next(4)]}`
    if (item === null || typeof item !== 'object') return JSON.stringify(item)
    if (Array.isArray(item)) return `[${item.map(padded).join()}${space()}]`
    const pairs = Object.entries(item).map(([key, inner]) => ({ key, inner, rank: next(1000) }))
    pairs.sort((a, b) => a.rank - b.rank)
    return `{${pairs.map(({ key, inner }) => `${space()}${text(key, escapesKeys)}${space()}:${padded(inner)}`).join()}}`
  }
  const padded = (item) => space() + spell(item) + space()
  return padded(value)
}

async function expectSameFacts(path, lines, numRuns) {
  const original = readBoth(
    path,
    lines.map((line) => JSON.stringify(line)),
  )
  for (const seed of await fc.sample(fc.noBias(fc.integer({ min: 1, max: 2 ** 30 })), { seed: 7, numRuns })) {
    let state = seed
    const next = (below) => (state = (state * 48_271) % 2_147_483_647) % below
    const texts = lines.map((line) => respell(line, next, next(10) === 0))
    expect(readBoth(path, texts)).toEqual(original)
  }
  return original
}

test('key order, spacing and escaping change no fact, and a quoted log line is no request', async () => {
  const threads = await expectSameFacts('s.jsonl', RARE_LINES, sized(200, 20_000))
  expect(threads.map(({ requests }) => requests.map(({ id }) => id))).toEqual([
    ['msg_1', 'msg_3'],
    ['msg_2'],
    ['msg_4'],
  ])
  expect(threads[1].requests[0]).toMatchObject({ effort: 'high', skill: 'loop' })
})

test.each(readdirSync(join(FIXTURES, 'recordings')))('both readers agree on %s, however it is spelt', async (name) => {
  const logs = filesUnder(join(FIXTURES, 'recordings', name)).filter((path) => /projects.*\.jsonl$/.test(path))
  const threads = logs.map((path) => {
    const lines = readFileSync(path, 'utf8').trim().split('\n')
    return expectSameFacts(
      path,
      lines.map((line) => JSON.parse(line)),
      sized(1, 30),
    )
  })
  expect((await Promise.all(threads)).flat().flatMap(({ requests }) => requests)).not.toEqual([])
})

test('counts that follow others of the same layout are read afresh, however they are written', async () => {
  const number = fc.constantFrom('0', '7', '70', '123456789012345678', '-7', '7.5', '7e2', '7.0', 'null', '"7"', '[7]')
  const text = ([input, output, written, kind], index) =>
    JSON.stringify(reply(`msg_${index >> 1}`, [])).replace(
      /"usage":{.*?}/,
      `"usage":{"input_tokens":${input},"é 1":2,"output_tokens":${output},"cache_creation":{"ephemeral_1h_input_tokens":${written}},"iterations":[{"input_tokens":${output},"type":"${kind}"}]}`,
    )
  const counts = fc.tuple(number, number, number, fc.constantFrom('message', 'advisor_message'))
  const common = fc.tuple(fc.nat(), fc.nat(), fc.nat(), fc.constant('message'))
  const property = fc.property(fc.array(fc.oneof(counts, common, common)), (lines) => {
    readBoth('s.jsonl', lines.map(text))
  })
  await fc.assert(property, { seed: 7, numRuns: sized(200, 10_000) })
})

test('a time that shares its hour with the line before means what it would alone', () => {
  const hours = ['2026-12-01T10', '2026-12-01T24', '2026-02-31T10', '1969-12-31T23', '2200-01-01T00', '2026-12-01 10']
  const rests = [
    ':00:00.000Z',
    ':59:59.999Z',
    ':60:00.000Z',
    ':00:60.000Z',
    ':0a:00.000Z',
    ':01:02.0034',
    ':01:02+0100',
  ]
  const times = hours.flatMap((hour) => rests.map((rest) => hour + rest))
  const [thread] = readBoth(
    's.jsonl',
    times.map((time) => JSON.stringify(reply(time, [], { timestamp: time }))),
  )
  expect(thread.requests[1].at).toBe(Date.UTC(2026, 11, 1, 10, 59, 59, 999))
})

test('both readers agree when any one value has the wrong type', async () => {
  const places = (value, path = []) =>
    typeof value === 'object' && value
      ? Object.entries(value).flatMap(([key, inner]) => [[...path, key], ...places(inner, [...path, key])])
      : []
  const within = places(RARE_LINES).filter((path) => path.length > 1)
  const property = fc.property(fc.constantFrom(...within), fc.jsonValue({ maxDepth: 3 }), (path, value) => {
    const lines = structuredClone(RARE_LINES)
    path.slice(0, -1).reduce((inner, key) => inner[key], lines)[path.at(-1)] = value
    readBoth(
      's.jsonl',
      lines.map((line) => JSON.stringify(line)),
    )
  })
  await fc.assert(property, { seed: 7, numRuns: sized(1000, 50_000) })
})
