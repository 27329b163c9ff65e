import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { agentFile, Session } from '../support/logs.ts'
import { FIXTURES } from '../support/scratch.ts'
import { card, cellsOf, expect, press, test, visit } from './dashboard.ts'

const LONG_AGO = '2026-12-01'

test('a finding appears live, can be dismissed, and comes back', async ({ scratch, open }) => {
  scratch.write('code/mailer/.claude/agents/checker.md', agentFile('checker', 'effort: high'), LONG_AGO)
  scratch.write('code/mailer/.claude/settings.json', { maxEffortLevel: 'low' }, LONG_AGO)
  const session = new Session(scratch, { effort: 'low' })
  session.reply()
  const { page } = await open()
  await visit(page, '/audit')
  const findings = card(page, 'Findings')
  await expect(findings).toContainText('No open findings')

  session.helper({ type: 'checker', ran: 'low', report: 'PASS' })
  await expect(findings).toContainText('A cap holds effort at low')
  await expect(findings).toContainText('settings.json:2')
  await press(findings, /^Dismiss/)
  await expect(findings).toContainText('No open findings')
  session.helper({ type: 'checker', ran: 'low', report: 'PASS' })
  await findings.getByRole('link', { name: '2 helpers' }).click()
  await expect(card(page, 'Helper list').getByRole('heading')).toHaveText('2 helpers')
})

test('a /tasks screen pasted on the window shows the level that ran', async ({ scratch, open }) => {
  const { tasks } = scratch.unpack('03-env-vs-effort-command')
  const screen = readFileSync(
    join(FIXTURES, 'recordings', '03-env-vs-effort-command', 'screens', tasks.screens[0]),
    'utf8',
  )
  const { page } = await open()
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer()
    clipboardData.setData('text/plain', text)
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }))
  }, screen)
  const table = page.getByRole('table', { name: 'Rows of the screen' })
  await expect(table).toBeVisible()
  const levels = (await cellsOf(table)).map((row) => row.slice(3, 5))
  for (const { shown, ran } of tasks.rows) expect(levels).toContainEqual([shown ?? '–', ran])

  await page.getByRole('textbox').fill('a shopping list')
  await expect(page.getByRole('alert')).toContainText('not a /tasks screen')
})

test('a helper is running from its first request until it reports or its process dies', async ({ scratch, open }) => {
  const client = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 120_000)'], { env: scratch.env })
  const session = new Session(scratch)
  session.reply()
  scratch.write(`.claude/sessions/${client.pid}.json`, { pid: client.pid, sessionId: session.id })
  const { page } = await open()
  const running = card(page, 'Running now')

  const builder = session.helper({ description: 'Build the parser', ran: 'xhigh' })
  builder.tool('Read', { file_path: 'a.ts' })
  await expect(running).toContainText(/Build the parser2K tokens · \$0.024.*xhigh/)
  builder.reply('Done.')
  await expect(running).toContainText('No helper is running')

  session.helper({ description: 'Check the parser' }).tool('Read', { file_path: 'a.ts' })
  await expect(running).toContainText('Check the parser')
  client.kill()
  await once(client, 'exit')
  await expect(running).toContainText('No helper is running')
})

test('the doctor names each problem, and sees a fix as it is saved', async ({ scratch, open }) => {
  const agent = (path, name, ...keys) => scratch.write(path, agentFile(name, ...keys))
  agent('code/mailer/.claude/agents/typo.md', 'typo', 'effort: hgih')
  agent('code/mailer/.claude/agents/deep.md', 'deep', 'effort: max')
  agent('code/mailer/.claude/agents/small.md', 'small', 'effort: low', 'model: claude-haiku-4-5')
  agent('code/mailer/.claude/skills/loop/agents/lost.md', 'lost', 'effort: low')
  agent('.claude/agents/deep.md', 'deep', 'effort: low')
  scratch.write('.claude/settings.json', { effortLevel: 'high', maxEffortLevel: 'high' })
  new Session(scratch).reply()
  const { page } = await open()
  await visit(page, '/audit')
  const doctor = card(page, 'Doctor')
  for (const problem of [
    '"effort: hgih"',
    "lies in a skill's folder",
    'is hidden by another',
    'a cap holds it at high',
    'takes no effort level',
    'ignores a top-level effortLevel',
  ]) {
    await expect(doctor).toContainText(problem)
  }
  scratch.write('code/mailer/.claude/settings.json', { env: { CLAUDE_CODE_EFFORT_LEVEL: 'low' } })
  await expect(doctor).toContainText('CLAUDE_CODE_EFFORT_LEVEL=low beats')
  agent('code/mailer/.claude/agents/typo.md', 'typo', 'effort: high')
  await expect(doctor).not.toContainText('hgih')
})
