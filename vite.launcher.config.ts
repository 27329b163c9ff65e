import { defineConfig } from 'vite'

// Built apart from the rest, so that it is one file that an old Node can run and `connect` can copy.
export default defineConfig({
  build: {
    ssr: 'electron/launcher/main.ts',
    target: 'node18',
    outDir: 'out/bin',
    rolldownOptions: { output: { format: 'cjs', entryFileNames: 'effortscope.cjs', banner: '#!/usr/bin/env node' } },
  },
})
