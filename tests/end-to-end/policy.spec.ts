import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Session } from '../support/logs.ts'
import { FIXTURES, readJson } from '../support/scratch.ts'
import { card, cellsOf, expect, press, test, visit } from './dashboard.ts'

test('the kit installs, and an edited policy reaches the files on disk', async ({ scratch, open }) => {
  scratch.write('code/mailer/.git/HEAD', '')
  new Session(scratch).reply()
  const { page } = await open()
  await visit(page, '/policy')
  await press(page, 'Install in this project…')
  await press(page, 'Write')
  const checker = join(scratch.project, '.claude', 'agents', 'loop-checker.md')
  await expect(card(page, 'Agent loop-checker')).toBeVisible()
  const before = readFileSync(checker, 'utf8')

  await press(page, 'Reactive')
  expect((await cellsOf(card(page, 'Preview').getByRole('table')))[0]).toEqual([
    'Tests keep failing',
    'low',
    'medium',
    'high',
    'xhigh',
  ])
  await page.getByLabel('Effort of loop-checker').selectOption('medium')
  await expect(card(page, 'Agent loop-checker')).toContainText('Below its floor of high')
  await press(page, 'Save…')
  await expect(page.getByRole('dialog').locator('ins')).toHaveText(['+ mode: reactive', '+ effort: medium'])
  await press(page, 'Write')
  await expect(page.getByRole('button', { name: 'Save…' })).toBeDisabled()
  expect(readJson(join(scratch.project, '.claude', 'effort-policy.json'))).toEqual({ mode: 'reactive' })
  expect(readFileSync(checker, 'utf8')).toBe(before.replace('effort: high', 'effort: medium'))
})

test('a worca run shows what was asked, and its policy warns of a jump to max', async ({ scratch, open }) => {
  cpSync(join(FIXTURES, 'worca', 'reactive-capped'), scratch.project, { recursive: true })
  const { page } = await open([`--worca-dir=${scratch.project}`])
  await visit(page, '/rounds')
  await expect(card(page, 'Stages')).toContainText('high (asked)')
  await expect(card(page, 'Stages')).toContainText('capped from max')

  await visit(page, '/policy')
  await press(page.getByRole('group', { name: 'Cap' }), 'xhigh')
  await expect(card(page, 'Mode and cap')).toContainText('takes implementer to max')
  await press(page, 'Save…')
  await press(page, 'Write')
  await expect
    .poll(() => readJson(join(scratch.project, '.claude', 'settings.json')).worca.effort)
    .toEqual({ auto_mode: 'reactive', auto_cap: 'xhigh' })
})
