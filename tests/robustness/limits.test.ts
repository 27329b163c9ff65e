import { appendFileSync, statSync, truncateSync } from 'node:fs'
import { expect, test } from 'vitest'
import { LIMITS } from '../../shared/limits.ts'
import { run, runJson } from '../support/command-line.ts'
import { openEngine } from '../support/engine.ts'
import { Session } from '../support/logs.ts'
import { Scratch } from '../support/scratch.ts'
import { requestsOf, sized } from './harness.ts'

function start() {
  const scratch = new Scratch()
  return { scratch, session: new Session(scratch), ...openEngine(scratch) }
}

test('a line of 25 MB is read, and so is the one after it', async () => {
  const { session, call } = start()
  session.reply([{ type: 'tool_use', id: 't', name: 'Write', input: { content: 'é\n'.repeat(25e6 / 4) } }])
  session.reply()
  expect([await requestsOf(call), (await call('status')).badFiles]).toEqual([2, []])
})

test('a line past the limit is counted and skipped, even when it arrives in parts', async () => {
  const { session, call } = start()
  session.reply()
  // A hole reads as zeros and takes no disk.
  truncateSync(session.path, statSync(session.path).size + LIMITS.lineBytes + 1)
  expect([await requestsOf(call), (await call('status')).badFiles]).toEqual([1, []])
  appendFileSync(session.path, '\n')
  session.reply()
  expect([await requestsOf(call), (await call('status')).badFiles]).toEqual([2, [{ path: session.path, badLines: 1 }]])
})

test.each([
  ['an unread key', (nest) => `{"other":${nest}}`],
  ['a key that is read', (nest) => `{"message":{"content":${nest}}}`],
  ['a line with a byte-order mark', (nest) => `\ufeff{"other":${nest}}`],
  ['a line with an escaped key', (nest) => `{"\\u006fther":${nest}}`],
])('nesting past the limit in %s costs that line alone', async (_, lineOf) => {
  const { session, call } = start()
  const nest = (depth) => '['.repeat(depth) + ']'.repeat(depth)
  appendFileSync(session.path, `${lineOf(nest(LIMITS.lineNesting - 10))}\n${lineOf(nest(1e6))}\n`)
  session.reply()
  expect([await requestsOf(call), (await call('status')).badFiles]).toEqual([1, [{ path: session.path, badLines: 1 }]])
})

test('a log far larger than the heap is read in parts', async () => {
  const { scratch, session } = start()
  // With a second log, another thread reads too.
  new Session(scratch).reply()
  const mebibytes = sized(96, 600)
  for (let count = 0; count < mebibytes; count += 1) session.tool('Bash', { command: 'ls' }, 'x'.repeat(2 ** 20))
  const { totals } = await runJson(scratch, ['usage'], { env: { NODE_OPTIONS: '--max-old-space-size=64' } })
  truncateSync(session.path)
  expect(totals.requests).toBe(mebibytes + 1)
})

test('pasted text and agent files past their limits are refused, with the limit', async () => {
  const { scratch, call } = start()
  const text = 'x'.repeat(LIMITS.pastedBytes + 1)
  for (const source of ['-', scratch.write('screen.txt', text)]) {
    const result = await run(scratch, ['tasks', source], { input: text })
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('2 MB') })
  }
  const agent = scratch.write('.claude/agents/large.md', 'x'.repeat(LIMITS.configBytes + 1))
  expect((await call('status')).problems).toEqual([expect.stringContaining(`${agent} is larger than 4 MB`)])
})
