import { utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { run, runJson } from '../support/command-line.ts'
import { agentFile } from '../support/logs.ts'
import { Scratch } from '../support/scratch.ts'

const [AGENT, SETTINGS] = ['code/mailer/.claude/agents/checker.md', 'code/mailer/.claude/settings.json']
const HIGH = agentFile('checker', 'effort: high')
const asWindowsSaves = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`

test.each([
  ['a sound project', [], 'high', {}],
  ['files saved on Windows', [], 'high', { [AGENT]: asWindowsSaves(HIGH), [SETTINGS]: asWindowsSaves('{\n}\n') }],
  ['tabs in frontmatter', [], 'high', { [AGENT]: agentFile('checker', 'tools:', '\t- Read', 'effort: high') }],
  ['a misspelt level', ['typo'], 'medium', { [AGENT]: agentFile('checker', 'effort: hgih') }],
  [
    "an agent in a skill's folder",
    ['not-loaded'],
    'high',
    { '.claude/skills/loop/SKILL.md': agentFile('loop'), '.claude/skills/loop/agents/b.md': agentFile('b') },
  ],
  ['a name used twice', ['shadowed'], 'high', { '.claude/agents/checker.md': agentFile('checker', 'effort: low') }],
  ['the variable', ['variable'], 'low', {}, { CLAUDE_CODE_EFFORT_LEVEL: 'low' }],
  ['a cap', ['cap'], 'medium', { [SETTINGS]: { maxEffortLevel: 'medium' } }],
  [
    'a user level that the model ignores',
    ['ignored-setting'],
    'high',
    { '.claude/settings.json': { effortLevel: 'low' } },
  ],
  [
    'a rung that the model lacks',
    ['ladder'],
    'high',
    { [AGENT]: agentFile('checker', 'effort: xhigh', 'model: claude-opus-4-6') },
  ],
  ['broken settings', ['unreadable'], 'high', { [SETTINGS]: '{"a":' }],
])('doctor on %s reports %j', async (_, kinds, level, files, env) => {
  const scratch = new Scratch()
  for (const [name, content] of Object.entries({ [AGENT]: HIGH, ...files })) scratch.write(name, content)
  const { code, stdout } = await run(scratch, ['doctor', '--json'], { cwd: scratch.project, env })
  expect(JSON.parse(stdout)).toMatchObject({
    agents: [{ name: 'checker', level }],
    problems: kinds.map((kind) => ({ kind })),
  })
  expect(code).toBe(kinds.length)
})

test("doctor judges a plugin by its latest release, and not by the cache's older ones", async () => {
  const scratch = new Scratch()
  const plugin = '.claude/plugins/cache/market/loop'
  scratch.write(`${plugin}/1.0.0/agents/checker.md`, agentFile('checker', 'effort: hgih'))
  scratch.write(`${plugin}/1.1.0/agents/checker.md`, HIGH)
  utimesSync(join(scratch.home, plugin, '1.0.0'), new Date('2026-01-01'), new Date('2026-01-01'))
  expect(await runJson(scratch, ['doctor'])).toMatchObject({
    agents: [{ name: 'loop:checker', level: 'high' }],
    problems: [],
  })
})
