import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Session } from '../../support/logs.ts'
import { findElectron, ROOT_FLAGS } from '../../support/runtimes.ts'
import { run, runJson } from '../../support/command-line.ts'
import { ROOT } from '../../support/scratch.ts'
import { card, expect, press, stat, test, visit } from '../dashboard.ts'

const windowCount = (app) => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().length)
const closeWindow = (app) => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close())

test('a report is saved as a PDF, and copied as Markdown', async ({ scratch, open }) => {
  scratch.unpack('10-six-stages')
  const { app, page } = await open()
  const filePath = join(scratch.home, 'report.pdf')
  await app.evaluate(({ dialog }, chosen) => (dialog.showSaveDialog = async () => chosen), { filePath })
  await visit(page, '/rounds?dialog=export')
  await press(page, 'Copy')
  await expect
    .poll(() => app.evaluate(({ clipboard }) => clipboard.readText()))
    .toBe((await run(scratch, ['export'])).stdout)
  await press(page, 'PDF')
  await press(page, 'Save…')
  await expect(page.getByText(`Saved ${filePath}`)).toBeVisible()
  const pdf = readFileSync(filePath, 'latin1')
  expect(pdf).toMatch(/^%PDF-/)
  expect(pdf).toContain('/Title (Round report: mailer)')
  expect(pdf.match(/\/Type \/Page\b/g).length).toBeGreaterThan(1)
})

test('a report is never saved over a log', async ({ scratch, open }) => {
  const session = new Session(scratch)
  session.helper({ description: 'Build the form', report: 'Done.' })
  const [filePath, before] = [session.path, readFileSync(session.path)]
  const { app, page } = await open()
  await app.evaluate(({ dialog }, chosen) => (dialog.showSaveDialog = async () => chosen), { filePath })
  await visit(page, '/rounds?dialog=export')
  await press(page, 'Save…')
  await expect(page.getByText('so it was left alone')).toBeVisible()
  expect(readFileSync(filePath)).toEqual(before)
  await page.locator('.toast button').click()
  await expect(page.locator('.toast')).toHaveCount(0)
  await expect(page.getByRole('dialog')).toBeVisible()
})

test('with the window closed, a spent budget gives one notification, which opens its cause', async ({
  scratch,
  open,
}) => {
  const session = new Session(scratch)
  session.reply()
  await run(scratch, ['budget', 'project', '1', '--project', 'mailer'])
  const { app } = await open()
  await app.evaluate(({ Notification, Tray }) => {
    globalThis.shown = []
    Notification.prototype.show = function () {
      globalThis.shown.push(this)
    }
    Tray.prototype.setToolTip = (text) => (globalThis.toolTip = text)
  })
  await closeWindow(app)
  const titles = () => app.evaluate(() => globalThis.shown.map(({ title }) => title))
  const spend = () => session.reply('More.', { usage: { input_tokens: 0, output_tokens: 100_000 } })

  spend()
  await expect.poll(titles).toEqual(['Project mailer: the budget is spent'])
  spend()
  await expect.poll(() => app.evaluate(() => globalThis.toolTip)).toContain('$4.02')
  // A later alert of another kind shows that the second crossing has been looked at too.
  session.helper({ report: 'Effort: max' })
  await expect.poll(titles).toEqual(['Project mailer: the budget is spent', expect.stringContaining('did not run at')])

  const reopened = app.waitForEvent('window')
  await app.evaluate(() => globalThis.shown[0].emit('click'))
  await expect((await reopened).getByRole('heading', { level: 1 })).toHaveText('Plan')
})

test('a crashed engine is started again, and the window stays', async ({ scratch, open }) => {
  const session = new Session(scratch)
  session.reply()
  const { app, page } = await open()
  await visit(page, '/usage')
  process.kill(
    await app.evaluate(({ app: own }) => own.getAppMetrics().find(({ name }) => name === 'Effortscope engine').pid),
    'SIGKILL',
  )
  session.reply()
  await expect(stat(page, 'Requests')).toHaveText('2')
  expect((await runJson(scratch, ['usage'])).totals.requests).toBe(2)
})

test('there is one instance, and it remembers its size, page and filters', async ({ scratch, open }) => {
  new Session(scratch).reply()
  const first = await open()
  const [code] = await once(spawn(findElectron(), [ROOT, ...ROOT_FLAGS], { env: scratch.env, stdio: 'ignore' }), 'exit')
  expect([code, await windowCount(first.app)]).toEqual([0, 1])
  await first.resize(1000, 700)
  await visit(first.page, '/usage?since=7d')
  await expect.poll(() => first.page.evaluate(() => innerWidth)).toBe(1000)
  await first.close()

  const { page } = await open()
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Usage')
  await expect(page.getByRole('combobox', { name: 'Period' })).toHaveValue('7d ')
  expect(await page.evaluate(() => innerWidth)).toBe(1000)
})

test('the menu leads to each page', async ({ open }) => {
  const { app, page } = await open(['--demo'])
  const click = (label) =>
    app.evaluate(
      ({ Menu }, name) =>
        Menu.getApplicationMenu()
          .items.flatMap(({ submenu }) => submenu.items)
          .find((item) => item.label === name)
          .click(),
      label,
    )
  await click('Audit')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Audit')
  await click('Back')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Overview')
})

test('the stage table is copied with its rounds in words', async ({ scratch, open }) => {
  scratch.unpack('10-six-stages')
  const { app, page } = await open()
  await visit(page, '/rounds')
  await card(page, 'Stages').getByRole('button', { name: 'Copy the table' }).click()
  await expect(page.getByText('Copied the rows shown')).toBeVisible()
  const copied = await app.evaluate(({ clipboard }) => clipboard.readText())
  const [heads, ...rows] = copied.split('\n').map((line) => line.split('\t'))
  expect(heads).toEqual(['Stage', 'Result', 'Builds and checks', 'Failures', 'Build', 'Verify', 'Cost'])
  expect(rows.map((row) => row[2])).toEqual(Array(6).fill(expect.stringMatching(/^Build at .*, (PASS|FAIL)$/)))
  expect(copied).not.toContain('…')
})
