import { card, cellsOf, expect, press, stat, test, visit } from './dashboard.ts'

const stagesOn = async (page) => (await cellsOf(page.getByRole('table', { name: 'Stages', exact: true }))).reverse()

test('six stages show their results and both ratios, on the page and in the report', async ({ scratch, open }) => {
  const { stages } = scratch.unpack('10-six-stages')
  const { page } = await open()
  await visit(page, '/rounds')
  await expect(stat(page, 'Check to build, in tokens')).toHaveText('107%')
  await expect(stat(page, 'Check to build, in dollars')).toHaveText('134%')
  expect((await stagesOn(page)).map((row) => row[1].toLowerCase())).toEqual(stages.map(({ result }) => result))

  await press(page, 'Export')
  await expect(card(page, 'Report preview')).toContainText('107% of a build in tokens and 134% in dollars')
  await page.getByLabel('Redact').check()
  await expect(card(page, 'Report preview')).toContainText('| Stage 6 | Failing |')
  await press(page, 'HTML')
  await expect(page.frameLocator('iframe').locator('svg')).toHaveCount(2)
})

test('a correction changes the result, and can be undone', async ({ scratch, open }) => {
  scratch.unpack('01-loop')
  const { page } = await open()
  await visit(page, '/rounds')
  await expect(stat(page, 'Stages passed')).toHaveText('1 of 1')
  await page
    .getByRole('combobox', { name: /^Verdict of/ })
    .last()
    .selectOption('fail')
  await expect(stat(page, 'Stages passed')).toHaveText('0 of 1')
  await expect(card(page, 'Stages')).toContainText('Corrected by you')
  await press(page, 'Undo')
  await expect(stat(page, 'Stages passed')).toHaveText('1 of 1')
})

test('stages can be renamed, split, merged and superseded', async ({ scratch, open }) => {
  scratch.unpack('01-loop')
  const { page } = await open()
  await visit(page, '/rounds')
  const choose = async (menu, index, item) => {
    await page.getByRole('button', { name: menu }).nth(index).click()
    await page.getByRole('menuitem', { name: item }).click()
  }
  await choose(/^Actions for the stage/, 0, 'Rename')
  await page.getByLabel('Name', { exact: true }).fill('Subjects')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('table', { name: 'Rounds of Subjects' })).toBeVisible()

  await choose(/^Actions for the round/, 1, 'Start a new stage here')
  await expect.poll(async () => (await stagesOn(page)).map((row) => row[1])).toEqual(['Failing', 'Passed'])
  await choose(/^Actions for the stage/, 1, 'Mark as superseded')
  await expect(card(page, 'Stages')).toContainText('Superseded')
  await page.keyboard.press('ControlOrMeta+z')
  await expect(card(page, 'Stages')).not.toContainText('Superseded')
  await choose(/^Actions for the stage/, 0, 'Merge into')
  await press(page, 'Merge')
  await expect(stat(page, 'Stages passed')).toHaveText('1 of 1')
})

test('the palette finds a stage from the keyboard', async ({ scratch, open }) => {
  scratch.unpack('10-six-stages')
  const { page } = await open()
  await page.keyboard.press('ControlOrMeta+k')
  await page.getByPlaceholder('Find a project').fill('quiet hours')
  await expect(page.getByRole('option', { name: /^Quiet hours/ })).toBeVisible()
  await page.keyboard.press('Enter')
  await expect(page.getByRole('table', { name: 'Rounds of Quiet hours' })).toBeVisible()
})

test("Escape closes the export dialog from inside the report's preview", async ({ scratch, open }) => {
  scratch.unpack('10-six-stages')
  const { page } = await open()
  await visit(page, '/rounds?dialog=export')
  await press(page, 'HTML')
  await page.frameLocator('iframe').getByRole('heading', { level: 1 }).click()
  await page.keyboard.press('Escape')
  await expect(page.getByRole('dialog')).toHaveCount(0)
})
