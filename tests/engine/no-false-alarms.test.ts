import { describe, expect, test } from 'vitest'
import { run, runJson } from '../support/command-line.ts'
import { openEngine } from '../support/engine.ts'
import { agentFile, Session } from '../support/logs.ts'
import { Scratch } from '../support/scratch.ts'

const LONG_AGO = '2026-11-01'

function start(options = {}) {
  const scratch = new Scratch()
  scratch.write('code/mailer/.git/HEAD', '')
  const session = new Session(scratch, { at: '2026-12-10T10:00Z', ...options })
  const build = (description) => session.helper({ type: 'loop-builder', description, report: 'Done.' })
  const check = (description, report) => session.helper({ type: 'loop-checker', description, report, ran: 'high' })
  const push = (command = 'git push', output = '   1a2b..3c4d  main -> main') =>
    session.tool('Bash', { command }, output)
  const { call } = openEngine(scratch)
  const breaches = async () => (await call('rounds')).breaches.map(({ rule }) => rule)
  return { scratch, session, build, check, push, call, breaches }
}

describe('the audit', () => {
  test('an unexplained difference from a user-level file is unsure, since the project may have had its own', async () => {
    const { scratch, session, call } = start()
    scratch.write('.claude/agents/checker.md', agentFile('checker', 'effort: high'), LONG_AGO)
    session.helper({ type: 'checker', ran: 'low', report: 'PASS' })
    expect((await call('helpers')).helpers[0].effort.status).toBe('unsure')
  })

  test.each([
    ['Plan', '**Effort:** Medium — needs a schema migration', 'vague'],
    ['Plan', '### Effort\nMedium. Three modules need changes.', 'vague'],
    ['loop-checker', 'Effort: High, because every caller must change', 'vague'],
    ['code-reviewer', 'Verdict: FAIL\nThe parser drops the last field.\n\nEffort: Medium', 'vague'],
    ['code-reviewer', 'The parser drops the last field.\n\nEffort: medium', 'vague'],
    ['code-reviewer', 'Verdict: FAIL\n\nEffort: high', 'contradicted'],
    ['code-reviewer', 'Verdict: FAIL\n\nEffort: Max', 'contradicted'],
    ['code-reviewer', 'Verdict: FAIL\n\nEffort level: Medium', 'contradicted'],
    ['code-reviewer', 'Stage: Dates\nVerdict: FAIL\nEffort: Medium', 'contradicted'],
    ['loop-checker', 'Verdict: FAIL\n\nEffort: Medium', 'contradicted'],
    ['loop-checker', 'Effort: high (from my definition, as configured)', 'contradicted'],
  ])('the claim of a %s on low that says %j is %s', async (type, report, claim) => {
    const { session, call } = start()
    session.helper({ type, ran: 'low', report })
    expect((await call('helpers')).helpers[0].effort.claim).toBe(claim)
  })

  test('only helpers on the same work stood in for a type that failed to load', async () => {
    const { session, call } = start()
    session.tool(
      'Agent',
      { subagent_type: 'effort-verifier', description: 'Verify parser' },
      "Agent type 'effort-verifier' not found.",
      true,
    )
    for (const description of ['Verify parser', 'Review the README wording', 'Verify parser again'])
      session.helper({ description, report: 'PASS' })
    expect((await call('audit')).findings).toMatchObject([{ kind: 'stand-in', helperCount: 2 }])
  })

  test('a cap written after the launch is only a probable cause, and a removed one needs no fix', async () => {
    const { scratch, session, call } = start()
    session.helper({ callEffort: 'high', ran: 'low', report: 'Done.' })
    scratch.write('code/mailer/.claude/settings.json', { maxEffortLevel: 'low' })
    expect((await call('audit')).findings).toMatchObject([
      { title: 'A cap holds effort at low, probably', file: { line: 2 } },
    ])
    scratch.write('code/mailer/.claude/settings.json', { theme: 'dark' })
    expect((await call('audit')).findings).toMatchObject([
      { fix: expect.stringContaining('no longer'), file: { line: null } },
    ])
  })

  test('another model at its own default is no failure of /effort', async () => {
    const { session, call } = start()
    session.say('<local-command-stdout>Set effort level to high</local-command-stdout>')
    session.reply('Hello.', { model: 'claude-sonnet-5-6', effort: 'medium' })
    expect((await call('audit')).findings).toEqual([])
  })

  test('a helper that began before a period and ran in it is audited there', async () => {
    const { session, call } = start({ at: '2026-12-10T23:59:56Z' })
    session.helper({ callEffort: 'high', ran: 'low' }).tool('Read', { file_path: 'a' })
    expect((await call('audit', { query: { since: '2026-12-11' } })).findings).toHaveLength(1)
  })

  test('a mapping may start with ~, and one that leads nowhere says so', async () => {
    const { call } = start()
    await call('setPreference', { kind: 'pathMap', key: '/wa', value: '~/nowhere' })
    expect((await call('status')).problems).toEqual([expect.stringMatching(/^\/wa is mapped to [^~]*nowhere,/)])
  })

  test('the doctor reports a misspelt variable', async () => {
    const { problems } = await runJson(new Scratch(), ['doctor'], { env: { CLAUDE_CODE_SUBAGENT_EFFORT: 'hgih' } })
    expect(problems).toMatchObject([{ kind: 'typo', message: expect.stringContaining('=hgih') }])
  })
})

describe('rounds', () => {
  test('a helper with no reply is no free round, and a question to a checker is no stage', async () => {
    const { session, build, check, call } = start()
    build('Build parser')
    const checker = check('Check parser', 'PASS')
    checker.say('Which command did you run?', { isMeta: true, origin: { kind: 'coordinator' } })
    checker.reply('npm test.')
    session.helper({ type: 'loop-builder', description: 'Build parser' })
    expect(await call('rounds')).toMatchObject({ stageCount: 1, ratio: { tokens: 1 }, build: { rounds: 1 } })
  })

  test('opening the pull request is no new build', async () => {
    const { session, build, check, push, breaches } = start()
    build('Build parser')
    check('Check parser', 'PASS')
    session.helper({ description: 'Write PR description', report: 'Here.' })
    push()
    expect(await breaches()).toEqual([])
  })

  test("another stage's PASS does not cover the latest build", async () => {
    const { build, check, push, breaches } = start()
    build('Build Task 1')
    build('Build Task 2')
    check('Check Task 1', 'PASS')
    push()
    expect(await breaches()).toEqual(['shipped-unverified'])
  })

  test.each([
    ['npm test && git push || echo failed', '1 test failed\nfailed', false],
    ['git push 2>&1 | tail -1', 'and the repository exists.', false],
    ['gh pr merge 3 --disable-auto', 'ok', false],
    ['npm test; git push', '0 failed\n   1a2b..3c4d  main -> main', true],
    ['timeout 60 git push', 'ok', true],
    ['gh -R a/b pr merge 2', 'ok', true],
  ])('%s, answered with %j, ships: %s', async (command, output, ships) => {
    const { build, push, breaches } = start()
    build('Build parser')
    push(command, output)
    expect(await breaches()).toEqual(ships ? ['shipped-unverified'] : [])
  })

  test.each([
    ['Bash', { command: 'cd memory && cat holdout.md' }, true],
    ['Bash', { command: 'git show HEAD:memory/holdout.md' }, true],
    ['Grep', { pattern: '.', path: 'memory/holdout.md', output_mode: 'content' }, true],
    ['Grep', { pattern: '.', path: 'memory/holdout.md', output_mode: 'count' }, false],
  ])('%s with %j reads the held-back cases: %s', async (tool, input, reads) => {
    const { session, breaches } = start()
    session.helper({ type: 'loop-builder' }).tool(tool, input)
    expect(await breaches()).toEqual(reads ? ['builder-read-holdout'] : [])
  })

  test("a redacted report masks a provider's id for a model", async () => {
    const { session, check, call } = start()
    session.helper({ type: 'loop-builder', report: 'Done.', model: 'arn:aws:bedrock:us-east-1:123456789012:profile/x' })
    check('Check it', 'PASS')
    const { text } = await call('report', { format: 'json', redact: true })
    expect([text.includes('123456789012'), text.includes('custom model')]).toEqual([false, true])
  })
})

describe('the plan', () => {
  test("an idle terminal's first payload does not lower the gauge", async () => {
    const scratch = new Scratch()
    const [idle, busy] = [new Session(scratch, { at: Date.now() - 3 * 3_600_000 }), new Session(scratch)]
    const resets = Math.floor(Date.now() / 1000) + 86_400
    for (const [session, used] of [
      [busy, 20],
      [busy, 30],
      [idle, 20],
    ]) {
      session.reply()
      const payload = {
        session_id: session.id,
        transcript_path: session.path,
        cost: { total_api_duration_ms: used },
        rate_limits: { seven_day: { used_percentage: used, resets_at: resets } },
      }
      await run(scratch, ['statusline'], { input: JSON.stringify(payload) })
    }
    expect((await runJson(scratch, ['plan'])).windows).toMatchObject([{ usedPercent: 30 }])
  })

  test("a stage's spent budget blocks that stage alone", async () => {
    const { scratch, build, check } = start()
    build('Build parser')
    check('Check parser', 'FAIL')
    await run(scratch, ['budget', 'stage', '0.01', '--stage', 'Parser'])
    const codeFor = async (description) =>
      (
        await run(scratch, ['plan', '--hook'], {
          input: JSON.stringify({ cwd: scratch.project, tool_input: { description } }),
        })
      ).code
    expect([await codeFor('Fix parser'), await codeFor('Build calendar')]).toEqual([2, 0])
  })
})
