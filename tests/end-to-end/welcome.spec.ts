import { Session } from '../support/logs.ts'
import { Scratch } from '../support/scratch.ts'
import { card, expect, press, stat, test, visit } from './dashboard.ts'

test('with no logs it says where it looked, and offers a sample that stays apart', async ({ scratch, open }) => {
  const { page } = await open()
  await expect(card(page, 'Welcome')).toContainText(scratch.claudeDir)
  await press(page, 'Try sample data')
  await expect(page.getByText('Sample data.')).toBeVisible()
  await expect(stat(page, 'Stages passed')).toHaveText('12 of 14')
  await press(page, 'Show my own logs')
  await expect(card(page, 'Welcome')).toBeVisible()
})

test('a folder can be added from the welcome screen, and removed again', async ({ scratch, open }) => {
  const other = new Scratch()
  new Session(other).reply()
  const { app, page } = await open()
  await app?.evaluate(
    ({ dialog }, path) => (dialog.showOpenDialog = async () => ({ filePaths: [path] })),
    other.claudeDir,
  )
  await press(page, 'Choose a folder…')
  if (!app)
    await page
      .getByLabel('Folder', { exact: true })
      .fill(other.claudeDir)
      .then(() => press(page, 'Add'))
  await expect(stat(page, 'API-equivalent cost')).toHaveText('$0.024')
  await visit(page, '/settings')
  await press(page, /^Stop reading/)
  await expect(card(page, 'Sources').getByRole('row', { name: other.claudeDir })).toContainText('History only')
  await expect(card(page, 'Sources')).toContainText(scratch.claudeDir)
})
