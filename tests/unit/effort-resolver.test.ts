import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { typeKey } from '../../electron/engine/analysis/audit/config-index.ts'
import { readDefinition } from '../../electron/engine/sources/config/definition.ts'
import { readSettings } from '../../electron/engine/sources/config/settings.ts'
import { resolveEffort } from '../../shared/effort-resolver.ts'
import { asLevel } from '../../shared/effort.ts'
import { agentFile } from '../support/logs.ts'
import { FIXTURES, readJson } from '../support/scratch.ts'

const FOLDER = join(FIXTURES, 'effort-matrices')

/** The request body is rewritten after Claude Code has chosen a level, which no resolver can foresee. */
const UNMODELLED_CASES = ['EXTRA_BODY effort max (4.8)']

const scopeOf = (path) =>
  path.startsWith('/etc') ? 'managed' : path.startsWith('~') ? 'user' : path.includes('local') ? 'local' : 'project'

function levelsOf(version, { args = [], env = {}, files = {}, helpers }, rows) {
  const flag = (name) => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined)
  // Every case has this agent unless it brings its own.
  const all = Object.entries({ '.claude/agents/fm-low.md': agentFile('fm-low', 'effort: low'), ...files })
  const settings = [
    ...all
      .filter(([path]) => /settings.*json$/.test(path))
      .map(([path, json]) => readSettings(JSON.stringify(json), scopeOf(path))),
    readSettings(flag('--settings') ?? '', 'flag'),
  ]
  const definitions = all
    .filter(([path]) => path.endsWith('.md'))
    .map(([path, text]) =>
      readDefinition(text, {
        kind: path.endsWith('SKILL.md') ? 'skill' : 'agent',
        scope: 'project',
        fallbackName: '',
        prefix: path.includes('plugins') ? 'loop:' : '',
      }),
    )
  const skill = definitions.find(({ kind }) => kind === 'skill')
  const level = asLevel(flag('--effort'))
  return rows.map(({ who, model }) => {
    const { type = '', effort } = helpers[who] ?? {}
    const definition =
      JSON.parse(flag('--agents') ?? '{}')[type] ?? definitions.find(({ name }) => typeKey(name) === typeKey(type))
    return resolveEffort({
      version,
      model,
      settings,
      shell: env,
      session: level ? { level, model: rows[0].model } : undefined,
      skill: skill?.forks && who === 'main' ? null : asLevel(skill?.effort),
      helper: who === 'main' ? undefined : { call: effort, definition: definition?.effort },
    }).level
  })
}

describe.each(readdirSync(FOLDER))('%s', (file) => {
  const version = /v([\d.]+)\.json/.exec(file)?.[1] ?? '2.1.358'
  const cases = readJson(join(FOLDER, file)).filter(
    (one) => one.rows.length > 0 && !UNMODELLED_CASES.includes(one.case),
  )
  test.each(cases)('$case', ({ case: name, setup, rows: all }) => {
    // The request that calls the Skill tool is made before the skill is active.
    const rows = name.includes('via Skill tool') ? all.slice(1) : all
    const levels = levelsOf(version, setup, rows)
    expect(rows.map(({ who }, index) => [who, levels[index]])).toEqual(rows.map(({ who, wire }) => [who, wire]))
  })
})
