import { Session } from '../support/logs.ts'
import { card, cellsOf, expect, press, stat, test, visit } from './dashboard.ts'

test('helpers sort, search and open, and one filter drives every view', async ({ scratch, open }) => {
  const at = '2026-12-10T10:00Z'
  const mailer = new Session(scratch, { at })
  mailer.helper({ description: 'Build the cheap part', report: 'Done.' })
  mailer.helper({
    description: 'Build <img src=x onerror=alert(1)>',
    report: 'Done.',
    usage: { input_tokens: 0, output_tokens: 100_000 },
  })
  new Session(scratch, { at, cwd: '/elsewhere/shop' }).helper({ description: 'Find the till', report: 'Here.' })
  const { page } = await open()
  await visit(page, '/helpers')
  const names = async () => (await cellsOf(page.getByRole('table', { name: 'Helpers' }))).map((row) => row[1])

  await press(page, 'Cost')
  await expect.poll(async () => (await names())[0]).toBe('Build <img src=x onerror=alert(1)>')
  await page.getByRole('searchbox').fill('cheap')
  await expect.poll(names).toEqual(['Build the cheap part'])
  await press(page, 'Build the cheap part')
  expect((await cellsOf(page.getByRole('table', { name: 'Requests' })))[0].slice(1)).toEqual([
    'medium',
    '1,000',
    '1,000',
    '0',
    '0',
    '$0.024',
  ])
  await page.keyboard.press('Escape')
  await page.getByRole('searchbox').fill('')

  await page.getByRole('combobox', { name: 'Project' }).selectOption({ label: 'shop' })
  await expect.poll(names).toEqual(['Find the till'])
  await page.getByRole('link', { name: 'Usage' }).click()
  await expect(stat(page, 'Requests')).toHaveText('2')
  await page.goBack()
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Helpers')
})

test('a long list scrolls to its last helper, and a new order starts from the top', async ({ scratch, open }) => {
  const session = new Session(scratch, { at: '2026-12-10T10:00Z' })
  for (let number = 1001; number <= 1350; number += 1) session.helper({ description: `Job ${number}`, report: 'Done.' })
  const { page } = await open()
  await visit(page, '/helpers')
  const job = (number) => card(page, 'Helper list').getByRole('button', { name: `Job ${number}` })
  await job(1350).hover()
  await expect(async () => {
    await page.mouse.wheel(0, 5000)
    await expect(job(1001)).toBeInViewport({ timeout: 200 })
  }).toPass()
  await press(page, 'Helper')
  await expect(job(1002)).toBeInViewport()
  await expect(job(1350)).toHaveCount(0)
})

test('the keys keep their place in a long list, and a copy has every row', async ({ scratch, open }) => {
  const session = new Session(scratch, { at: '2026-12-10T10:00Z' })
  for (let number = 1001; number <= 1150; number += 1) session.helper({ description: `Job ${number}`, report: 'Done.' })
  const { app, page } = await open()
  await visit(page, '/helpers')
  const job = (number) => card(page, 'Helper list').getByRole('button', { name: `Job ${number}` })
  await job(1150).press('ArrowDown')
  await expect(job(1149)).toBeFocused()
  await page.keyboard.press('End')
  await expect(job(1149)).toHaveCount(0)
  await expect(page.locator('.helper-rows .opener:focus')).toHaveCount(1)

  await press(page, 'Copy the table')
  await expect(page.getByText('Copied every row')).toBeVisible()
  const copied = await (app?.evaluate(({ clipboard }) => clipboard.readText()) ??
    page.evaluate(() => navigator.clipboard.readText()))
  const rows = copied.split('\n').map((line) => line.split('\t'))
  expect(rows).toHaveLength(151)
  expect(rows[150].slice(1).join()).toBe('Job 1001,mailer,other,Opus 5.6,medium,medium,–,inherited,–,2,000,$0.024')
})
