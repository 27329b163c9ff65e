import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { run } from '../support/command-line.ts'
import { Scratch } from '../support/scratch.ts'

const reply = (id, tokens) =>
  JSON.stringify({
    type: 'assistant',
    timestamp: '2026-12-01T10:00:00.000Z',
    message: { id, model: 'claude-haiku-4-5', usage: { input_tokens: tokens, output_tokens: tokens } },
  })

test.each([
  ['lines that end in a carriage return', `${reply('a', 1)}\r${reply('b', 1)}\r`, 'carriage return'],
  ['counts written as text', `${reply('a', '1')}\n`, '1 log line could not be read'],
])('a log with %s does not pass for an empty one', async (_, text, message) => {
  const scratch = new Scratch()
  const folder = join(scratch.claudeDir, 'projects', 'app')
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, 'session.jsonl'), text)
  expect((await run(scratch, ['usage'])).stderr).toContain(message)
})
