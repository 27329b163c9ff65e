import { Session } from '../support/logs.ts'
import { card, expect, stat, test, visit } from './dashboard.ts'

const dollars = (usd) => ({ usage: { input_tokens: 0, output_tokens: usd * 50_000 } })

function threeDays(scratch) {
  new Session(scratch, { at: '2026-12-01T10:00Z' }).reply('Done.', dollars(1))
  new Session(scratch, { at: '2026-12-05T10:00Z' }).reply('Done.', dollars(4))
  new Session(scratch, { at: '2026-12-05T10:00Z', cwd: '/elsewhere/shop' }).reply('Done.', dollars(2))
}

test('stacked bars end at their amounts on the axis, at any width', async ({ scratch, open }) => {
  threeDays(scratch)
  const { page, resize } = await open()
  await visit(page, '/usage')
  const chart = card(page, 'Spend over time').getByRole('application')
  const lineOf = async (text) => {
    const { y, height } = await chart.getByText(text, { exact: true }).boundingBox()
    return y + height / 2
  }
  const [mailer, shop] = [0, 1].map((rank) => chart.locator('.bars').nth(rank))
  for (const width of [1280, 900]) {
    await resize(width, 800)
    await expect(async () => {
      const [lower, upper, frame] = await Promise.all([mailer, shop, chart].map((one) => one.boundingBox()))
      expect(frame.x + frame.width).toBeLessThan(width)
      expect(upper.x + upper.width).toBeLessThan(frame.x + frame.width)
      for (const [edge, text] of [
        [lower.y + lower.height, '$0'],
        [lower.y, '$4'],
        [upper.y + upper.height, '$4'],
        [upper.y, '$6'],
      ])
        expect(Math.abs(edge - (await lineOf(text)))).toBeLessThan(2)
    }).toPass({ timeout: 20_000 })
  }
})

test('the keys move along a chart, read out each point and open it', async ({ scratch, open }) => {
  threeDays(scratch)
  const { page } = await open()
  await visit(page, '/usage')
  const tip = card(page, 'Spend over time').getByRole('status')
  await card(page, 'Spend over time').getByRole('button', { name: 'Show as a table' }).press('Tab')
  await expect(tip).toHaveText('Dec 1, 2026mailer$1.00Total$1.00')
  await page.keyboard.press('ArrowRight')
  await expect(tip).toHaveText('Dec 2, 2026Total$0.00')
  for (let day = 3; day <= 5; day += 1) {
    await page.keyboard.press('ArrowRight')
    await expect(tip).toContainText(`Dec ${day}`)
  }
  await expect(tip).toHaveText('Dec 5, 2026mailer$4.00shop$2.00Total$6.00')
  await page.keyboard.press('Enter')
  await expect(stat(page, 'API-equivalent cost')).toHaveText('$6.00')
})

test('a bar of claims opens the helpers that made them', async ({ scratch, open }) => {
  const session = new Session(scratch)
  session.helper({ ran: 'high', report: 'Effort: high' })
  session.helper({ ran: 'low', report: 'Effort: high' })
  const { page } = await open()
  await page.locator('[data-series=claimed]').click()
  await expect(page.getByRole('button', { name: 'claimed high' })).toBeVisible()
  await expect(card(page, 'Helper list').getByRole('heading')).toHaveText('2 helpers')
})
