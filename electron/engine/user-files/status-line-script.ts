import { readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { UserError } from '../../../shared/errors.ts'
import { readSmallFile, statOrNull } from '../ingest/small-files.ts'
import type { WorkspaceOptions } from '../workspace.ts'
import { replaceFile } from './edits.ts'

export const SCRIPT_NAME = 'effortscope-status-line.cjs'

/** The launcher needs no other file to serve as the status line. A copy in the data folder outlives any install. */
export function installStatusLineScript({ dataDir, outDir }: WorkspaceOptions): void {
  const script = readFileSync(join(outDir, 'bin', 'effortscope.cjs'))
  if (!readSmallFile(join(dataDir, SCRIPT_NAME))?.equals(script)) replaceFile(join(dataDir, SCRIPT_NAME), script)
}

export function refreshStatusLineScript(options: WorkspaceOptions): void {
  if (statOrNull(join(options.dataDir, SCRIPT_NAME))) installStatusLineScript(options)
}

/** An app started from the desktop often lacks these in its PATH. */
const USUAL_NODE_FOLDERS = ['/usr/local/bin', '/opt/homebrew/bin', '/usr/bin']

/** Plain `node` where it is on the PATH, since a version manager moves the real file at each upgrade. */
export function findNode(): string {
  const { env, platform } = process
  const holdsNode = (folder: string): boolean =>
    statOrNull(join(folder, platform === 'win32' ? 'node.exe' : 'node')) !== null
  const onPath = (env.PATH ?? '').split(delimiter).filter((folder) => folder && !folder.includes('node_modules'))
  if (onPath.some(holdsNode)) return 'node'
  const usual = USUAL_NODE_FOLDERS.find(holdsNode)
  if (usual) return join(usual, 'node')
  throw new UserError(
    'The status line runs on Node.js, and none was found on this machine. Install Node 20 or later, then connect again.',
  )
}
