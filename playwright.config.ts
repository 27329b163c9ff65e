import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'tests/end-to-end',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 1,
  forbidOnly: true,
  projects: [{ name: 'window' }, { name: 'browser', testIgnore: '**/desktop/**' }],
})
