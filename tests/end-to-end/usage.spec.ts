import { Session } from '../support/logs.ts'
import { card, cellsOf, expect, press, test, visit } from './dashboard.ts'

test('what has no price is never shown as a share of nothing', async ({ scratch, open }) => {
  new Session(scratch).reply()
  const session = new Session(scratch, { cwd: '/elsewhere/shop', model: 'acme-1' })
  session.helper({ description: 'Build the till', report: 'Done.' })
  const { page } = await open()
  await visit(page, '/usage')
  await expect(card(page, 'Spend over time').getByRole('heading')).toHaveText('mailer took 100% of the priced cost')
  expect((await cellsOf(card(page, 'Breakdown').getByRole('table')))[1].slice(-2)).toEqual(['unpriced', '–'])
  await visit(page, '/rounds')
  await expect(card(page, 'Parts of the whole').getByRole('heading')).toContainText('not known')
})

test('output that may be higher says so', async ({ scratch, open }) => {
  const message = {
    model: 'claude-opus-5-6',
    id: 'msg_cut',
    content: [],
    stop_reason: null,
    usage: { input_tokens: 10, output_tokens: 3 },
  }
  new Session(scratch).line({ type: 'assistant', message })
  const { page } = await open()
  await visit(page, '/usage')
  expect((await cellsOf(card(page, 'Breakdown').getByRole('table')))[0].slice(1, 4)).toEqual(['1', '10', '≥ 3'])
})

test('a long breakdown has one button for more, which reaches every row', async ({ scratch, open }) => {
  for (let count = 0; count < 280; count += 1) new Session(scratch).reply()
  const { page } = await open()
  await visit(page, '/usage?by=session')
  for (const shown of [30, 90, 270]) {
    await expect(page.getByRole('button', { name: /^Show more/ })).toHaveText([`Show more (${shown} of 280)`])
    await press(page, /^Show more/)
  }
  await expect(card(page, 'Breakdown').locator('tbody tr')).toHaveCount(280)
})

test('with many projects, the heading names the costliest and not the rest', async ({ scratch, open }) => {
  for (let number = 1; number <= 9; number += 1) new Session(scratch, { cwd: `/code/app-${number}` }).reply()
  new Session(scratch, { cwd: '/code/app-3' }).reply()
  const { page } = await open()
  await visit(page, '/usage')
  await expect(page.getByRole('heading', { name: 'app-3 took 20% of the cost' })).toBeVisible()
})
