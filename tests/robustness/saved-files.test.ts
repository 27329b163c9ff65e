import { readFileSync, renameSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { openEngine } from '../support/engine.ts'
import { agentFile, Session } from '../support/logs.ts'
import { Scratch } from '../support/scratch.ts'
import { answersOf, filesUnder, requestsOf } from './harness.ts'

const spaced = (line) => JSON.stringify(JSON.parse(line), null, 1).replaceAll('\n', ' ')
const rewrite = (change) => (path) => writeFileSync(path, change(readFileSync(path, 'utf8')))
const inCapitals = (name) => name.replace(/^agent-|\.jsonl$|\.meta\.json$/g, (part) => part.toUpperCase())

test.each([
  ['CRLF', rewrite((text) => text.replaceAll('\n', '\r\n'))],
  ['a byte-order mark', rewrite((text) => `\ufeff${text}`)],
  ['blank lines', rewrite((text) => `\n${text.replaceAll('\n', '\n \t\n\r\n')}`)],
  ['spaced JSON', rewrite((text) => text.replace(/^.+$/gm, spaced))],
  ['no last newline', rewrite((text) => text.trimEnd())],
  ['names in capitals', (path) => renameSync(path, join(dirname(path), inCapitals(basename(path))))],
])('logs with %s give the same answers as clean ones', async (_, save) => {
  const scratch = new Scratch()
  const { totals } = scratch.unpack('01-loop')
  const clean = await answersOf(openEngine(scratch, { dataDir: join(scratch.root, 'clean') }).call)
  filesUnder(join(scratch.claudeDir, 'projects')).forEach(save)
  const { call } = openEngine(scratch)
  expect(await answersOf(call)).toEqual(clean)
  expect([await requestsOf(call), (await call('status')).badFiles]).toEqual([totals.requests, []])
})

test('a log saved as UTF-16 is named, with the cause', async () => {
  const scratch = new Scratch()
  const session = new Session(scratch)
  session.reply()
  rewrite((text) => Buffer.from(`\ufeff${text}`, 'utf16le'))(session.path)
  const { problems } = await openEngine(scratch).call('status')
  expect(problems).toEqual([expect.stringContaining(`${session.path} is saved as UTF-16`)])
})

test('accents and spaces in folders and text survive, and a project is found in any case or composition', async () => {
  const scratch = new Scratch()
  scratch.claudeDir = join(scratch.home, 'Mes données', '.claude')
  const cwd = join(scratch.home, 'Café au lait')
  scratch.write(
    'Café au lait/.claude/agents/vérif.md',
    agentFile('checker', 'effort: high').replaceAll('\n', '\r\n'),
    '2020-01-01',
  )
  new Session(scratch, { cwd }).helper({ type: 'checker', description: 'Vérifier 日本語', ran: 'high', report: 'PASS' })
  const { call } = openEngine(scratch, { claudeDirs: [`"${dirname(scratch.claudeDir)}"`] })
  expect((await call('helpers', { query: { project: 'CAFÉ AU LAIT'.normalize('NFD') } })).helpers).toMatchObject([
    { project: cwd, description: 'Vérifier 日本語', effort: { status: 'applied' } },
  ])
})
