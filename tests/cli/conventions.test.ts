import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { run, runJson } from '../support/command-line.ts'
import { Session } from '../support/logs.ts'
import { FIXTURES, readJson, ROOT, Scratch } from '../support/scratch.ts'

const scratch = new Scratch()
scratch.unpack('03-env-vs-effort-command')

test('every command has help with examples', async () => {
  const commands = (await run(scratch, ['--help'])).stdout.split('Commands:')[1].match(/(?<=^ {2})(?!help\b)[a-z-]+/gm)
  expect(commands).toEqual(expect.arrayContaining(['open', 'statusline', 'next-effort', 'forget']))
  for (const command of commands)
    expect(await run(scratch, [command, '--help']), command).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Examples:(\n {2}(.* \| )?effortscope\b.*)+\n$/),
    })
})

test.each([
  ['forget', 'since until timezone project session'],
  ['usage', 'since until timezone project session stage model role machine'],
  ['backup', ''],
])('the help of %s lists the filters that apply', async (command, filters) => {
  const [, section = ''] = (await run(scratch, [command, '--help'])).stdout.split('Filters:')
  expect((section.match(/(?<=^ {2}--)\w+/gm) ?? []).join(' ')).toBe(filters)
})

test('a filter that does not apply draws a warning', async () => {
  expect(await run(scratch, ['plan', '--project', 'mailer', '--timezone', 'UTC'])).toMatchObject({
    code: 0,
    stderr: '--project does not apply to plan.\n',
  })
})

test('--version is that of the package', async () => {
  expect((await run(scratch, ['--version'])).stdout.trim()).toBe(readJson(join(ROOT, 'package.json')).version)
})

test.each([
  ['ronuds', 'Did you mean rounds'],
  ['usage --sinse today', 'Did you mean --since'],
  ['usage --since 31/12', 'is not a date'],
  ['export --format docx', 'md, html, csv, json'],
  ['tasks -', 'not a /tasks screen'],
  ['budget day fifty', 'Give the cap in dollars'],
  ['budget day 1.000', 'can be read in two ways'],
  ['budget --remove', 'Name the scope'],
  ['audit --model opsu', 'No model is named "opsu"'],
  ['audit --machine nope', 'No machine is named "nope"'],
  ['forget --since 2026-01-01 --role verify --yes', 'cannot pick by stage, model, role or machine'],
  ['init', '--yes'],
])('"%s" exits 2 and says why', async (line, message) => {
  expect(await run(scratch, line.split(' '))).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) })
})

test('audit exits 1 on an override, and 0 for a period without one', async () => {
  expect(await run(scratch, ['audit'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('unset CLAUDE_CODE_EFFORT_LEVEL'),
  })
  expect((await run(scratch, ['audit', '--until', '2026-01'])).code).toBe(0)
})

test('tasks reads a screen from standard input', async () => {
  const input = readFileSync(
    join(FIXTURES, 'recordings', '03-env-vs-effort-command', 'screens', 'list-160.ansi.txt'),
    'utf8',
  )
  expect((await runJson(scratch, ['tasks', '-'], { input })).rows).toContainEqual(
    expect.objectContaining({ shown: 'high', ran: 'medium' }),
  )
})

test('colour is for terminals, NO_COLOR turns it off, and log text cannot bring any', async () => {
  const own = new Scratch()
  new Session(own).helper({ description: 'Build \u001b[31mred\u001b]0;title\u0007', report: 'Done.' })
  // Makes standard output pass for a colour terminal.
  const terminal = own.write(
    'terminal.cjs',
    'Object.assign(process.stdout, { isTTY: true, getColorDepth: require("tty").WriteStream.prototype.getColorDepth, hasColors: require("tty").WriteStream.prototype.hasColors })',
  )
  const onTerminal = { TERM: 'xterm-256color', NODE_OPTIONS: `--require ${JSON.stringify(terminal)}` }
  const hasEscapes = async (env) => (await run(own, ['helpers'], { env })).stdout.includes('\u001b')
  expect([
    await hasEscapes({}),
    await hasEscapes(onTerminal),
    await hasEscapes({ ...onTerminal, NO_COLOR: '1' }),
  ]).toEqual([false, true, false])
})
