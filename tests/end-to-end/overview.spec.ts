import { formatUsd } from '../../shared/format.ts'
import { Session } from '../support/logs.ts'
import { card, cellsOf, chartTable, expect, stat, test, visit } from './dashboard.ts'

const AGREEMENT = 'Claimed against configured and ran'

test('build against verify has the answers of a recorded loop', async ({ scratch, open }) => {
  const { build, verify, totals } = scratch.unpack('01-loop')
  const { page } = await open()
  await expect(stat(page, 'API-equivalent cost')).toHaveText(formatUsd(totals.costUsd))
  const heightOf = async (role) =>
    (await card(page, 'Build against verify').locator(`[data-series=${role}]`).boundingBox()).height
  expect((await heightOf('verify')) / (await heightOf('build'))).toBeCloseTo(verify.costUsd / build.costUsd)
  const [row] = await cellsOf(await chartTable(page, 'Build against verify'))
  expect(row.slice(1)).toEqual(
    [build.costUsd, verify.costUsd, build.costUsd + verify.costUsd].map((usd) => formatUsd(usd)),
  )
})

test('claims stand beside the levels that ran', async ({ scratch, open }) => {
  const { helpers } = scratch.unpack('02-self-report')
  const { page } = await open()
  const count = (key, value) => helpers.filter(({ effort }) => effort[key] === value).length
  const testable = count('claim', 'confirmed') + count('claim', 'contradicted')
  await expect(card(page, AGREEMENT).getByRole('heading')).toContainText(
    `contradicts ${count('claim', 'contradicted')} of ${testable} claim`,
  )
  const rows = await cellsOf(await chartTable(page, AGREEMENT))
  expect(rows.map(([level, , ran, claimed]) => [level, +ran, +claimed])).toEqual(
    ['low', 'medium', 'high', 'xhigh', 'max'].map((level) => [level, count('ran', level), count('claimed', level)]),
  )
})

test('escalation events are those of the recording, and a mark opens its helper', async ({ scratch, open }) => {
  const { escalations } = scratch.unpack('05-escalation')
  const { page } = await open()
  const marks = card(page, 'Escalation events').locator('.chart .verdict-dot')
  await expect(marks).toHaveCount(escalations.length)
  await marks.first().hover({ force: true })
  await expect(card(page, 'Escalation events').locator('.tip')).toBeVisible()
  await marks.first().click({ force: true })
  await expect(page.getByRole('dialog')).toContainText(escalations[0].helperId)
  await page.keyboard.press('Escape')
  const rows = await cellsOf(await chartTable(page, 'Escalation events'))
  expect(rows.map((row) => row[1])).toEqual(escalations.map(({ from, to }) => `${from} → ${to}`))
})

test('appended lines change the table and the charts without a reload', async ({ scratch, open }) => {
  const { helpers, build } = scratch.unpack('01-loop')
  const session = new Session(scratch)
  const { page } = await open()
  await page.evaluate(() => (window.wasNotReloaded = true))
  const legend = card(page, 'Build against verify').locator('.legend')
  await expect(legend).toContainText(`Build${formatUsd(build.costUsd)}`)

  const helper = session.helper({ type: 'effort-builder', description: 'Build the footer', ran: 'low' })
  helper.reply('Done.\n\nEffort: max', { usage: { input_tokens: 0, output_tokens: 50_000 } })
  await expect(legend).toContainText(`Build${formatUsd(build.costUsd + 1)}`)
  await expect(card(page, AGREEMENT).getByRole('heading')).toContainText('contradicts 1 of')

  await visit(page, '/helpers')
  await expect(card(page, 'Helper list').getByRole('heading')).toHaveText(`${helpers.length + 1} helpers`)
  const row = page.getByRole('row', { name: /Build the footer/ })
  await expect(row).toContainText('$1.00')
  helper.reply('More.', { usage: { input_tokens: 0, output_tokens: 25_000 } })
  await expect(row).toContainText('$1.50')
  expect(await page.evaluate(() => window.wasNotReloaded)).toBe(true)
})

test('someone with no helpers still gets a useful overview', async ({ scratch, open }) => {
  new Session(scratch).reply()
  const { page } = await open()
  await expect(card(page, 'Spend over time').getByRole('heading')).toHaveText('mailer took 100% of the cost')
  await expect(card(page, 'Costliest models')).toContainText('Opus 5.6')
})
