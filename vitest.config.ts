import { defineConfig } from 'vitest/config'

export default defineConfig(({ mode }) => ({
  test: {
    include: ['tests/{unit,engine,cli,robustness}/**/*.test.ts'],
    setupFiles: ['tests/support/isolate.ts'],
    css: true,
    env: mode === 'full-size' ? { EFFORTSCOPE_FULL_SIZE: '1' } : {},
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}))
