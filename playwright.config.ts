import { defineConfig } from '@playwright/test'

export default defineConfig({
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 1,
  forbidOnly: true,
  projects: [
    { name: 'window', testDir: 'tests/end-to-end' },
    { name: 'browser', testDir: 'tests/end-to-end', testIgnore: '**/desktop/**' },
    { name: 'installs', testDir: 'tests/installs', timeout: 600_000 },
  ],
})
