import { AxeBuilder } from '@axe-core/playwright'
import { PAGES } from '../../shared/contract/route.ts'
import { expect, test, visit } from './dashboard.ts'

// The legacy mode runs inside the page; the other opens a second one, which the window does not allow.
const violationsOn = async (page) =>
  (await new AxeBuilder({ page }).setLegacyMode().analyze()).violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, any }) => `${id}: ${html.slice(0, 120)} ${any[0]?.message ?? ''}`),
  )

const SPILLING = () =>
  [...document.querySelectorAll('.page, .card')]
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.ariaLabel)

for (const [colorScheme, width, height] of [
  ['light', 1280, 800],
  ['dark', 860, 560],
]) {
  test(`every page and dialog passes axe and fits, ${colorScheme} at ${width} wide`, async ({ open }) => {
    const { page, resize } = await open(['--demo'])
    await resize(width, height)
    await page.emulateMedia({ colorScheme })
    for (const route of [
      ...PAGES.map(({ path }) => path),
      '/rounds?stage=Cart totals',
      '/?dialog=export',
      '/?dialog=tasks',
      '/?dialog=search',
    ]) {
      await visit(page, route)
      expect.soft(await violationsOn(page), route).toEqual([])
      expect.soft(await page.evaluate(SPILLING), route).toEqual([])
    }
    await visit(page, '/helpers')
    await page.locator('.helper-rows .opener').first().press('Enter')
    await expect(page.getByRole('table', { name: 'Requests' })).toBeVisible()
    expect(await violationsOn(page)).toEqual([])
    await page.keyboard.press('Escape')
    await expect(page.locator('.helper-rows .opener').first()).toBeFocused()
  })
}

test('the pages pass axe with nothing to show', async ({ open }) => {
  const { page } = await open()
  for (const route of ['/', '/plan', '/policy', '/settings']) {
    await visit(page, route)
    expect.soft(await violationsOn(page), route).toEqual([])
  }
})

test('a filter that names nothing, and a data folder that cannot be made, each say so', async ({ scratch, open }) => {
  const { page, close } = await open(['--demo'])
  await visit(page, '/usage?project=gone')
  await expect(page.getByRole('alert')).toContainText('No project is named "gone"')
  await page.getByRole('button', { name: 'Clear the filters' }).click()
  await expect(page.getByRole('table', { name: 'Usage by project' })).toBeVisible()
  await close()

  scratch.write('other/effortscope.db/in-the-way', '')
  const blocked = await open([`--data-dir=${scratch.home}/other`], { isHealthy: false })
  await expect(blocked.page.getByRole('alert')).toContainText(/Could not use .*other/)
})
