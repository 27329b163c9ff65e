import { run } from '../support/command-line.ts'
import { Session } from '../support/logs.ts'
import { readJson } from '../support/scratch.ts'
import { card, expect, press, stat, test, visit } from './dashboard.ts'

test('connecting writes one key after a preview, and the gauges follow the status line', async ({ scratch, open }) => {
  const settings = scratch.write('.claude/settings.json', { theme: 'dark' })
  const session = new Session(scratch)
  session.reply()
  const { page } = await open()
  await visit(page, '/plan')
  await press(page, 'Connect…')
  await expect(page.getByRole('dialog').locator('ins')).toContainText('statusLine')
  expect(readJson(settings)).toEqual({ theme: 'dark' })
  await press(page, 'Write')
  await expect(card(page, 'Connection')).toContainText('waiting for the next reply')
  expect(readJson(settings)).toMatchObject({ theme: 'dark', statusLine: { type: 'command' } })

  const resets = Math.floor(Date.now() / 1000) + 3600
  for (const used of [20, 45.5]) {
    const payload = {
      session_id: session.id,
      transcript_path: session.path,
      cost: { total_api_duration_ms: used },
      rate_limits: { five_hour: { used_percentage: used, resets_at: resets } },
    }
    await run(scratch, ['statusline'], { input: JSON.stringify(payload) })
    await expect(stat(page, 'Five-hour limit')).toHaveText(`${used}% used`)
  }
})

test('a budget is crossed as the logs grow, and an outside round counts towards it', async ({ scratch, open }) => {
  const session = new Session(scratch)
  session.reply('Hello.', { usage: { input_tokens: 0, output_tokens: 50_000 } })
  const { page } = await open()
  await visit(page, '/plan')
  await press(page, 'Add a budget')
  await page.getByLabel('For').selectOption({ label: 'The project mailer' })
  await page.getByLabel('Cap').fill('1.000')
  await press(page, 'Save')
  await expect(page.getByRole('dialog')).toContainText('can be read in two ways')
  await page.getByLabel('Cap').fill('5')
  await press(page, 'Save')
  await expect(card(page, 'Budgets')).toContainText('$1.00 of $5.00 used')

  await press(page, 'Add a round')
  for (const [label, text] of [
    ['What it did', 'Second opinion'],
    ['Model', 'other-model'],
    ['Estimate in dollars', '1'],
    ['Bill in dollars', '2'],
  ])
    await page.getByRole('dialog').getByLabel(label).fill(text)
  await page.getByRole('dialog').getByLabel('Project').selectOption({ label: 'mailer' })
  await press(page, 'Save')
  await expect(card(page, 'Rounds on an outside model')).toContainText('estimates were 50% of the bills')
  session.reply('More.', { usage: { input_tokens: 0, output_tokens: 100_000 } })
  await expect(card(page, 'Budgets')).toContainText('$5.00 of $5.00: spent')
})

test('entering the bill of an outside round keeps its stage, however old', async ({ scratch, open }) => {
  const build = (description) => new Session(scratch).helper({ description, report: 'Done.' })
  build('Build the first part')
  const { page } = await open()
  await visit(page, '/plan')
  await press(page, 'Add a round')
  const field = (label) => page.getByRole('dialog').getByLabel(label)
  for (const label of ['What it did', 'Model', 'Estimate in dollars']) await field(label).fill('1')
  const [stage] = await field('Stage').selectOption({ index: 1 })
  await press(page, 'Save')

  for (let count = 0; count < 20; count += 1) build('Build a later part')
  await press(page, 'Edit this round')
  await expect(field('Stage').getByRole('option', { name: /later part/i })).toHaveCount(20)
  await field('Bill in dollars').fill('2')
  await press(page, 'Save')
  await press(page, 'Edit this round')
  await expect(field('Stage')).toHaveValue(stage)
})
