import { expect, test } from 'vitest'
import { shipActionOf } from '../../electron/engine/sources/claude-code/shell.ts'
import { sized } from './harness.ts'
import { crashOf, OBJECT_PARSERS, readLines, TEXT_PARSERS } from './parsers.ts'

import * as fc from 'fast-check'

const PIECES = [
  ...' \t\n\r"\'\\`*_#>|-:,.({[]})&!?%·…●é\0\ud800',
  ...'```|---\n|<<A\n|a: |- |**|\u001b[|__proto__|constructor|high|1|a'.split('|'),
  ...'Verdict: |PASS|FAIL |effort |Effort: |Root cause|Phase 2|running · |Opus 5 (|git '.split('|'),
]
const KEYS = `type message id usage content text input name timestamp data agentId iterations model modelUsage stages
  run_id agent started_at token_usage effort rate_limits sample windows env modelSettings __proto__ toString`.split(
  /\s+/,
)
const WORDS = ['assistant', 'user', 'progress', 'tool_use', 'Agent', 'cost-state', '2026-12-01T10:00:00Z', '__proto__']

const text = fc.array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: 'binary' })), {
  maxLength: 40,
  size: 'max',
})
const { object } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(...WORDS, null, true, -1, 1e300, 7),
    fc.array(tie('value'), { maxLength: 3 }),
    tie('object'),
  ),
  object: fc.dictionary(fc.constantFrom(...KEYS), tie('value'), { maxKeys: 12 }),
}))
const RUNS = { seed: 8, numRuns: sized(300, 20_000) }

test.each(Object.keys(TEXT_PARSERS))('no text crashes the reader of a %s', async (name) => {
  const property = fc.property(text, (pieces) => void expect(crashOf(TEXT_PARSERS[name], pieces.join(''))).toBeNull())
  await fc.assert(property, RUNS)
})

test.each(Object.keys(OBJECT_PARSERS))('no object crashes the reader of a %s', async (name) => {
  const property = fc.property(object, (json) => void expect(crashOf(OBJECT_PARSERS[name], json)).toBeNull())
  await fc.assert(property, { ...RUNS, numRuns: (RUNS.numRuns / 3) | 0 })
})

// At this length, work that grows with the square of the input would outlast the test's timeout many times over.
const LENGTH = 2 ** 20
const RUNS_OF = sized([' ', 'a', '\n', '"\\', '*', '{', 'effort ', 'a: '], PIECES)

test.each(Object.keys(TEXT_PARSERS))('the reader of a %s gets through long, repetitive text', (name) => {
  const texts = RUNS_OF.map((piece) => [piece, `x${piece.repeat((sized(1, 3) * LENGTH) / piece.length)}x`])
  for (const [piece, long] of texts) expect([piece, crashOf(TEXT_PARSERS[name], long)]).toEqual([piece, null])
})

const timestamp = '2026-12-01T10:00:00Z'
const reply = (message, fields = {}) =>
  JSON.stringify({ type: 'assistant', timestamp, message: { id: 'm', usage: {}, ...message }, ...fields })
const many = (make) => Array.from({ length: 200_000 }, (_, index) => make(String(index)))

test('a reply with very many tool calls or advisors is read', () => {
  const calls = many((id) => ({ type: 'tool_use', id, name: 'Read', input: { file_path: 'a' } }))
  const results = many((id) => ({ type: 'tool_result', tool_use_id: `other ${id}` }))
  const [{ requests }] = readLines([
    reply({ content: calls, usage: { iterations: many(() => ({ type: 'advisor_message' })) } }),
    JSON.stringify({ type: 'user', timestamp, message: { content: results } }),
  ])
  expect(requests).toHaveLength(200_001)
})

test('very many helpers without ids are read', () => {
  const lines = many((uuid) => reply({ id: uuid }, { isSidechain: true, uuid, parentUuid: 'none' }))
  expect(readLines(lines, { sessionId: 's', agentId: '' })).toHaveLength(200_000)
})

test.each([100, 30_000, 5_000_000])('a quoted text of %i characters is no command', (length) => {
  const long = 'a\\"'.repeat(length / 3)
  expect(shipActionOf(`git commit -m "${long}; git push now"`)).toBeNull()
  expect(shipActionOf(`git commit -m "${long}" && git push`)).toBe('git push')
})
