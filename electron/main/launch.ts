import { dirname } from 'node:path'
import { parseArgs } from 'node:util'
import { defaultDataDir, typedPath } from '../engine/locations.ts'
import type { WorkspaceOptions } from '../engine/workspace.ts'

export interface Launch {
  options: WorkspaceOptions
  route: string
  isHidden: boolean
}

/** Chromium's own switches arrive here too, so unknown ones are let through. */
export function readLaunch(): Launch {
  const [text, list] = [{ type: 'string' }, { type: 'string', multiple: true }] as const
  const { values } = parseArgs({
    args: process.argv.slice(1),
    strict: false,
    options: { 'data-dir': text, route: text, 'claude-dir': list, 'worca-dir': list },
  })
  const paths = (given: unknown): string[] =>
    [given]
      .flat()
      .filter((path) => typeof path === 'string')
      .map(typedPath)
  return {
    options: {
      dataDir: paths(values['data-dir'])[0] ?? defaultDataDir(),
      outDir: dirname(__dirname),
      claudeDirs: paths(values['claude-dir']),
      worcaDirs: paths(values['worca-dir']),
      sample: values.demo === true,
    },
    route: typeof values.route === 'string' ? values.route : '',
    isHidden: values.hidden === true,
  }
}
