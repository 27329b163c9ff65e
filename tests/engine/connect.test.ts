import { execSync } from 'node:child_process'
import { chmodSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { openEngine } from '../support/engine.ts'
import { IS_POSIX, readJson, Scratch } from '../support/scratch.ts'

function setUp(content, name = '.claude/settings.json') {
  const scratch = new Scratch()
  const file = scratch.write(name, content)
  mkdirSync(scratch.claudeDir, { recursive: true })
  // connect looks for a Node outside node_modules, as the one that runs the tests may not be.
  const bin = dirname(scratch.write('bin/README', ''))
  symlinkSync(process.execPath, join(bin, process.platform === 'win32' ? 'node.exe' : 'node'))
  vi.stubEnv('PATH', [bin, process.env.PATH].join(delimiter))
  onTestFinished(() => void vi.unstubAllEnvs())
  const { call } = openEngine(scratch, { dataDir: join(scratch.root, "it's my data") })
  const write = async (action) => call(action, { token: (await call(action)).token })
  return { scratch, file, call, write }
}

const OWN = { type: 'command', command: `printf '%s says "$x" ' "it's"; cat`, padding: 2 }
const pretty = (json, indent = 2) => `${JSON.stringify(json, null, indent)}\n`

test.each([
  ['two spaces', pretty({ env: { KEY: 'secret' }, model: 'opus' })],
  ['tabs and a line of their own', pretty({ statusLine: OWN, model: 'opus' }, '\t')],
  ['CRLF and a byte-order mark', `\uFEFF${pretty({ model: 'opus' }, 4).replaceAll('\n', '\r\n')}`],
  ['an inline list', '{\n  "permissions": { "allow": ["Read", "Edit"] }\n}\n'],
])('settings with %s come back byte for byte', async (_, text) => {
  const { file, call, write } = setUp(text)
  expect(JSON.stringify(await call('connect'))).not.toContain('secret')
  expect(readFileSync(file, 'utf8')).toBe(text)
  await write('connect')
  expect((await call('plan')).connections).toMatchObject([{ connected: true }])
  expect(/(?<!\r)\n/.test(readFileSync(file, 'utf8'))).toBe(!text.includes('\r'))
  expect((await call('connect')).files).toEqual([])
  await write('disconnect')
  expect(readFileSync(file, 'utf8')).toBe(text)
})

test("the user's own status line gets the same input and keeps its output", async () => {
  const { scratch, file, write } = setUp({ statusLine: OWN })
  await write('connect')
  const show = (command) =>
    execSync(command, { input: '{"a":"é"}', env: { ...scratch.env, PATH: process.env.PATH }, encoding: 'utf8' })
  const { statusLine } = readJson(file)
  expect(statusLine).toMatchObject({ padding: 2, command: expect.stringContaining('effortscope') })
  expect(show(statusLine.command)).toBe(show(OWN.command))
})

test.runIf(IS_POSIX)('it writes through a symlink and keeps the mode', async () => {
  const { scratch, file, write } = setUp({}, 'dotfiles/claude.json')
  const link = join(scratch.claudeDir, 'settings.json')
  symlinkSync(file, link)
  chmodSync(file, 0o640)
  await write('connect')
  expect([lstatSync(link).isSymbolicLink(), statSync(file).mode & 0o777]).toEqual([true, 0o640])
  expect(readJson(file).statusLine.type).toBe('command')
})

test('a file that changed after the preview is left alone', async () => {
  const { scratch, file, call } = setUp({})
  const { token } = await call('connect')
  scratch.write('.claude/settings.json', { model: 'sonnet' })
  await expect(call('connect', { token })).rejects.toThrow('changed after the preview')
  expect(readJson(file)).toEqual({ model: 'sonnet' })
})

test.each([
  ['{"model": "opus",}', 'not a valid JSON'],
  ['[]', 'not a valid JSON'],
  [`{"a": ${'['.repeat(20_000)}${']'.repeat(20_000)}}`, 'nested too deeply'],
  [Buffer.from('\uFEFF{}', 'utf16le'), 'not UTF-8'],
  ['{"statusLine": {"command": "a"}, "statusLine": {"command": "b"}}', 'more than once'],
])('settings that cannot be edited are left alone (%#)', async (content, message) => {
  const { file, write } = setUp(content)
  await expect(write('connect')).rejects.toThrow(message)
  expect(readFileSync(file)).toEqual(Buffer.from(content))
})

test('disconnect keeps what was changed since, a new status line included', async () => {
  const { scratch, file, write } = setUp({})
  await write('connect')
  scratch.write('.claude/settings.json', { ...readJson(file), model: 'sonnet' })
  await write('disconnect')
  expect(readJson(file)).toEqual({ model: 'sonnet' })
  scratch.write('.claude/settings.json', { statusLine: OWN })
  await write('disconnect')
  expect(readJson(file)).toEqual({ statusLine: OWN })
})
