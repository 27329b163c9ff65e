import { dirname } from 'node:path'
import { routeFor } from '../../../shared/contract/route.ts'
import { readPeriod } from '../../../shared/period.ts'
import type { CommandSpec } from '../command.ts'
import { showProgress, warn } from '../terminal.ts'
import { hasDisplay, serveDashboard } from './serve.ts'

/** An Electron that fails this soon never showed a window. */
const START_MS = 8000

/** In a process of its own, since the `electron` package downloads its runtime on first use and is loud if it cannot. */
async function findElectron(root: string): Promise<string | null> {
  const { execFile } = await import('node:child_process')
  const slow = setTimeout(() => showProgress('Downloading Electron, once…'), 1000)
  return new Promise((resolve) => {
    execFile(process.execPath, ['--print', "require('electron')"], { cwd: root }, (error, output) => {
      clearTimeout(slow)
      showProgress('')
      resolve(error ? null : output.trim().split('\n').at(-1)!)
    })
  })
}

/** Resolves with the exit code, or null if Electron could not start. */
async function runElectron(electron: string, args: string[]): Promise<number | null> {
  const { spawn } = await import('node:child_process')
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env
  const child = spawn(electron, [...args, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])], {
    env,
    stdio: 'ignore',
  })
  const startedAt = Date.now()
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.once(signal, () => child.kill(signal))
  return new Promise((resolve) => {
    child.on('error', () => resolve(null))
    child.on('exit', (code) => resolve(code === 0 || child.killed ? 0 : Date.now() - startedAt < START_MS ? null : 2))
  })
}

export const open: CommandSpec = {
  name: 'open',
  summary: 'Open the dashboard (the default)',
  examples: ['effortscope', '--demo', '--claude-dir /mnt/server/.claude'],
  async run(invocation) {
    readPeriod(invocation.query)
    const { dataDir, outDir, claudeDirs = [], worcaDirs = [], sample } = invocation.engineOptions
    const route = routeFor('/', invocation.query)
    const args = [
      dirname(outDir),
      `--data-dir=${dataDir}`,
      ...claudeDirs.map((path) => `--claude-dir=${path}`),
      ...worcaDirs.map((path) => `--worca-dir=${path}`),
      ...(sample ? ['--demo'] : []),
      ...(route === '/' ? [] : [`--route=${route}`]),
    ]
    const electron = hasDisplay() ? await findElectron(dirname(outDir)) : null
    const code = electron ? await runElectron(electron, args) : null
    if (code !== null) return code
    const reason = !hasDisplay()
      ? 'There is no display'
      : electron
        ? 'Electron could not start'
        : 'Electron could not be downloaded'
    warn(`${reason}, so the dashboard is served to a browser instead.`)
    return serveDashboard(invocation)
  },
}
