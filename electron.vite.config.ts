import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

/** Libraries are bundled, so their licences go with the build. */
const license = { fileName: 'licenses.md' }
const commonJs = { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: 'chunk-[name].cjs' } as const

export default defineConfig({
  main: {
    build: {
      target: 'node22',
      license,
      rolldownOptions: {
        input: {
          main: 'electron/main/main.ts',
          engine: 'electron/main/engine-entry.ts',
          'reader-thread': 'electron/engine/ingest/reader-thread.ts',
          cli: 'electron/cli/main.ts',
        },
        // V8 reloads a top-level `var` at each use, which the log reader's inner loops cannot afford.
        output: { ...commonJs, topLevelVar: false },
        optimization: { inlineConst: { mode: 'all' } },
      },
    },
    // Its default build loads its parts at run time, which a bundle cannot follow.
    resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
  },
  // A sandboxed preload must be one CommonJS file.
  preload: { build: { rolldownOptions: { input: { preload: 'electron/preload/preload.ts' }, output: commonJs } } },
  renderer: {
    root: 'renderer',
    plugins: [react()],
    build: {
      minify: true,
      license,
      chunkSizeWarningLimit: 1500,
      assetsInlineLimit: 0,
      rolldownOptions: { input: 'renderer/index.html' },
    },
  },
})
