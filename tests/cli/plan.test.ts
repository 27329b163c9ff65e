import { existsSync, readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { SPOOL_FILE } from '../../electron/engine/sources/status-line/spool.ts'
import { run, runJson } from '../support/command-line.ts'
import { agentFile, Session } from '../support/logs.ts'
import { Scratch } from '../support/scratch.ts'

const RESETS = Math.floor(Date.now() / 1000) + 86_400

const refresh = (scratch, session, used, apiMs) =>
  run(scratch, ['statusline'], {
    input: JSON.stringify({
      session_id: session.id,
      transcript_path: session.path,
      model: { display_name: 'Opus\u001b[2J 5.6' },
      effort: { level: 'high' },
      cost: { total_cost_usd: 1.5, total_api_duration_ms: apiMs },
      rate_limits: {
        seven_day: { used_percentage: used, resets_at: RESETS },
        five_hour: { used_percentage: RESETS, resets_at: RESETS },
      },
    }),
  })

test('an idle terminal beside a busy one does not pull the figure back', async () => {
  const scratch = new Scratch()
  const [idle, busy, forgotten] = [1, 2, 3].map(() => new Session(scratch))
  utimesSync(forgotten.path, RESETS - 100_000, RESETS - 100_000)
  expect((await refresh(scratch, idle, 10, 100)).stdout).toBe('Opus 5.6 · high · week 10% · $1.50\n')
  await refresh(scratch, busy, 30, 100)
  await refresh(scratch, busy, 40, 200)
  await refresh(scratch, idle, 10, 100)
  await refresh(scratch, forgotten, 5, 100)
  expect(readdirSync(scratch.dataDir)).toEqual([SPOOL_FILE])
  expect((await runJson(scratch, ['plan'])).windows).toMatchObject([
    { name: 'seven_day', usedPercent: 40, refilledAt: null },
  ])
})

test.each(['', 'not json', 'null', '{"rate_limits":{"a":null},"model":7,"cost":[]}'])(
  'statusline takes %j',
  async (input) => {
    const scratch = new Scratch()
    expect(await run(scratch, ['statusline'], { input })).toEqual({ code: 0, stdout: 'Effortscope\n', stderr: '' })
    expect(existsSync(scratch.dataDir)).toBe(false)
  },
)

test('the spool stays bounded, and a data folder that cannot be written costs no status line', async () => {
  const scratch = new Scratch()
  const session = new Session(scratch)
  for (const apiMs of [1, 2, 3]) {
    await refresh(scratch, session, 10, apiMs)
    expect(statSync(join(scratch.dataDir, SPOOL_FILE)).size).toBeLessThan(1000)
    writeFileSync(join(scratch.dataDir, SPOOL_FILE), '\n'.repeat(1_100_000))
  }
  expect(readdirSync(scratch.dataDir)).toHaveLength(2)
  scratch.env.EFFORTSCOPE_DATA_DIR = session.path
  expect(await refresh(scratch, session, 10, 4)).toMatchObject({ code: 0, stdout: expect.stringContaining('week 10%') })
})

test("only a spent budget of the caller's project blocks a call", async () => {
  const scratch = new Scratch()
  scratch.write('code/mailer/.claude/agents/builder.md', agentFile('builder', 'effort: low'))
  new Session(scratch).reply()
  const codeOf = async (args, cwd = scratch.project) =>
    (await run(scratch, args, { cwd: scratch.project, input: JSON.stringify({ cwd }) })).code
  await codeOf(['budget', 'project', '5'])
  expect([await codeOf(['plan', '--check']), await codeOf(['plan', '--hook'])]).toEqual([0, 0])
  await codeOf(['budget', 'project', '0.02'])
  expect(await codeOf(['plan', '--check'])).toBe(1)
  expect(await codeOf(['next-effort', '--agent', 'builder'])).toBe(1)
  expect(await codeOf(['plan', '--hook'], join(scratch.project, 'src'))).toBe(2)
  expect(await codeOf(['plan', '--hook'], join(scratch.home, 'shop'))).toBe(0)
})

test.each([['--no-such-option'], ['--claude-dir', 'missing'], ['--data-dir', 'a-file']])(
  'the hook does not block for a failure of its own: %s',
  async (...args) => {
    const scratch = new Scratch()
    scratch.write('a-file', '')
    expect((await run(scratch, ['plan', '--hook', ...args])).code).toBe(1)
  },
)
