import { test as base, expect } from '@playwright/test'
import { openBrowser, openWindow, visit } from '../support/hosts.ts'
import { Scratch } from '../support/scratch.ts'

export { expect, visit }

/** Each test runs in the real window and in Chromium. `open` starts the product on the test's own home folder. */
export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  scratch: async ({}, provide) => provide(new Scratch()),
  open: async ({ scratch }, provide, { project }) => {
    const hosts = []
    const errors = []
    await provide(async (args = [], { isHealthy = true } = {}) => {
      const host = await (project.name === 'window' ? openWindow : openBrowser)(scratch, args)
      hosts.push(host)
      host.page.on('pageerror', (error) => errors.push(error.message))
      if (isHealthy) await expect(host.page.locator('.activity')).toHaveText('Watching')
      return host
    })
    for (const host of hosts) await host.close().catch(() => undefined)
    expect(errors).toEqual([])
  },
})

export const card = (page, name) => page.getByRole('region', { name, exact: true })
export const stat = (page, name) => page.getByRole('group', { name, exact: true }).locator('.stat-value')
export const press = (within, name) => within.getByRole('button', { name, exact: typeof name === 'string' }).click()

/** The text of a table's body, by row and cell. */
export const cellsOf = (table) =>
  table
    .locator(':scope > tbody > tr:not(.nested)')
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())))

export async function chartTable(page, name) {
  await press(card(page, name), 'Show as a table')
  return card(page, name).getByRole('table')
}
