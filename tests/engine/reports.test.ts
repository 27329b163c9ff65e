import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { openEngine } from '../support/engine.ts'
import { agentFile, Session } from '../support/logs.ts'
import { Scratch } from '../support/scratch.ts'

afterEach(() => void vi.unstubAllEnvs())

const FORMATS = ['md', 'html', 'csv', 'json']
const report = async (call, format, redact = false) => (await call('report', { format, redact })).text

/** A loop with a finding, a breach and an escalation, with `text` in every place that takes free text. */
function loopWith(textOf, name = 'mailer') {
  const scratch = new Scratch()
  for (const variable of ['HOME', 'USERPROFILE']) vi.stubEnv(variable, scratch.home)
  const cwd = join(scratch.home, 'code', name)
  const text = textOf(cwd, scratch.home)
  scratch.write(`code/${name}/.claude/agents/${name}.md`, agentFile(`${name}-checker`, `effort: ${name}`), '2026-12-01')
  const session = new Session(scratch, { at: '2026-12-20T10:00Z', cwd })
  session.line({ type: 'ai-title', aiTitle: text })
  session.helper({ type: 'effort-builder', description: text, ran: 'low', report: 'Done.' })
  session.helper({
    type: `${name}-checker`,
    description: text,
    report: `Root cause: ${text}\nVerdict: FAIL\nEffort: max (${name})`,
  })
  session.helper({ type: 'effort-builder', description: text, ran: 'high', report: 'Done.' })
  session.tool('Bash', { command: 'git push' })
  session.reply('Done.', { effort: 'high' })
  return { scratch, session, ...openEngine(scratch) }
}

test.each(FORMATS)('a redacted %s report holds no planted marker', async (format) => {
  const { call, session, scratch } = loopWith(() => 'Zebra work', 'zebra')
  expect(await report(call, format)).toMatch(/zebra/i)
  const redacted = await report(call, format, true)
  for (const marker of ['zebra', session.id, scratch.root])
    expect(redacted.toLowerCase()).not.toContain(marker.toLowerCase())
  expect(redacted).toContain('Stage 1')
})

test.each(FORMATS)('paths in a %s report are relative', async (format) => {
  const { call, scratch } = loopWith((cwd, home) => `${cwd}/src/a.ts and ${home}/notes.md in ${cwd} under ${home}`)
  const text = await report(call, format)
  expect(text).toMatch(/src\/a\.ts and \\?~\/notes\.md/i)
  expect(text).not.toContain(scratch.root)
})

test('log text stays text', async () => {
  const { call } = loopWith(() => '=1+1 | <img src=x> [a](http://b) \u001b[31m\u009b\u202e\n# x,@SUM(A1)')
  const [md, html, csv, json] = await Promise.all(FORMATS.map((format) => report(call, format)))
  for (const text of [md, html, csv, json]) {
    expect(text).toContain('1+1')
    for (const control of ['\u001b', '\u009b', '\u202e']) expect(text).not.toContain(control)
  }
  expect(md).not.toMatch(/(?<!\\)(<img|\[a)|^# x/m)
  for (const table of md.split('\n\n').filter((block) => block.startsWith('|')))
    expect(new Set(table.split('\n').map((row) => row.split(/(?<!\\)\|/).length)).size).toBe(1)
  expect(html).not.toContain('<img')
  expect(csv).not.toMatch(/(^|,)"?[=@]/m)
})

test("a resumed helper's claim is not put to its earlier round", async () => {
  const scratch = new Scratch()
  const builder = new Session(scratch).helper({ type: 'loop-builder', ran: 'low', report: 'Effort: low' })
  builder.say('Fix the leap day.', { origin: { kind: 'coordinator' } })
  builder.reply('Effort: high', { effort: 'high' })
  expect(JSON.parse(await report(openEngine(scratch).call, 'json')).stages[0].rounds).toMatchObject([
    { level: 'low', claimed: null, claim: null },
    { level: 'high', claimed: 'high', claim: 'confirmed' },
  ])
})

test("a redacted report does not put a worca planner's step on the main thread", async () => {
  const scratch = new Scratch()
  const iterations = ['medium', 'high'].map((level, index) => ({
    agent: 'planner',
    started_at: `2026-12-20T10:0${index}:00Z`,
    trigger: index ? 'restart_planning' : 'initial',
    effort: { level },
    cost_usd: 1,
  }))
  scratch.write('code/mailer/.worca/runs/r/status.json', { run_id: 'r', stages: { plan: { iterations } } })
  const { call } = openEngine(scratch, { claudeDirs: [], worcaDirs: [scratch.project] })
  expect(JSON.parse(await report(call, 'json', true)).escalations).toMatchObject([
    { trigger: 'replan', where: 'A helper' },
  ])
})
