import { join } from 'node:path'
import { Session } from '../support/logs.ts'
import { card, expect, press, stat, test, visit } from './dashboard.ts'

test('two projects merge, and an unknown model can be priced', async ({ scratch, open }) => {
  new Session(scratch).reply()
  new Session(scratch, { cwd: join(scratch.home, 'copy'), model: 'acme-1' }).reply()
  scratch.write('.claude/projects/broken/x.jsonl', 'not json\n')
  const { page } = await open()
  await expect(stat(page, 'API-equivalent cost')).toHaveText('≥ $0.024')
  await visit(page, '/settings')
  await expect(card(page, 'Sources')).toContainText('1 line skipped')

  await press(page, 'Add a price')
  await expect(page.getByLabel('Model id')).toHaveValue('acme-1')
  for (const input of await page.getByRole('spinbutton').all()) await input.fill('500')
  await press(page, 'Save')
  await press(page, 'Add a merge')
  await press(page, 'Save')
  await visit(page, '/usage')
  await expect(page.getByRole('table', { name: 'Usage by project' }).locator('tbody tr')).toHaveText([
    /^mailer.*\$1\.02/,
  ])
})

test('a period can be forgotten under Settings, after seeing how much it is', async ({ scratch, open }) => {
  for (const at of ['2026-11-05T10:00Z', '2026-12-05T10:00Z']) new Session(scratch, { at }).reply()
  const { page } = await open()
  await visit(page, '/settings')
  await press(page, 'Forget…')
  await page.getByLabel('To (optional)').fill('2026-11-30')
  await press(page, 'Next')
  await press(page.getByRole('dialog', { name: 'Forget 1 request in 1 session?' }), 'Forget')
  await visit(page, '/usage')
  await expect(stat(page, 'Requests')).toHaveText('1')
})
