import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { run } from '../support/command-line.ts'
import { Session } from '../support/logs.ts'
import { BIN, Scratch } from '../support/scratch.ts'

const start = (scratch, args) =>
  spawn(process.execPath, [BIN, ...args], { env: scratch.env, stdio: ['ignore', 'pipe', 'pipe'] })

test.each([
  ['export', 0],
  ['requests', 0],
  ['audit', 1],
])('a closed pipe ends %s quietly, with its own exit code', async (command, code) => {
  const scratch = new Scratch()
  new Session(scratch).helper({ callEffort: 'high', ran: 'low', report: 'Done.' })
  const child = start(scratch, [command])
  child.stdout.destroy()
  expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [code, null]])
})

test('a slow reader gets the requests as they were, whatever is imported meanwhile', async () => {
  const scratch = new Scratch()
  const long = new Session(scratch, { at: '2026-12-01' })
  for (let count = 0; count < 3000; count += 1) long.reply()
  const later = new Session(scratch, { at: '2026-12-02' })
  later.helper({ description: 'Build the form', report: 'Done.' })
  const args = ['requests', '--format', 'jsonl']
  const { stdout } = await run(scratch, args)
  expect(stdout).toContain('"role":"build"')

  const child = start(scratch, args)
  await once(child.stdout, 'readable')
  later.reply()
  await run(scratch, ['usage'])
  expect((await text(child.stdout)).split('\n').slice(2990)).toEqual(stdout.split('\n').slice(2990))
})
