import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['tests/{unit,engine,cli,robustness}/**/*.test.ts'],
    setupFiles: ['tests/support/isolate.ts'],
    css: true,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
