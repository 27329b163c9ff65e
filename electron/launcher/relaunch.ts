import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** The `node` package, where it is installed in a `node_modules` above this file. */
function nodeBeside(): string | undefined {
  const name = process.platform === 'win32' ? 'node.exe' : 'node'
  for (let folder = __dirname; folder !== dirname(folder); folder = dirname(folder)) {
    const path = join(folder, 'node_modules', 'node', 'bin', name)
    if (existsSync(path)) return path
  }
  return undefined
}

/** SQLite's binding crashes an older Node, so the command runs again on Node 24. */
export function relaunch(args: string[]): void {
  const { spawn } = require('node:child_process') as typeof import('node:child_process')
  // Exit 2 from a hook would block the tool call.
  const failure = args.includes('--hook') ? 1 : 2
  const fail = (reason: string): never => {
    console.error(`Effortscope needs Node 22 or later, and ${reason}. Install a newer Node from nodejs.org.`)
    process.exit(failure)
  }
  if (process.env.EFFORTSCOPE_RELAUNCHED) fail(`found only Node ${process.versions.node}`)

  const beside = nodeBeside()
  if (!beside)
    console.error(`Node ${process.versions.node} is too old for Effortscope, so it runs on "npx --yes node@24".`)
  // npx is a batch file on Windows, which only a shell can start; its script needs none.
  const npx =
    process.platform === 'win32'
      ? [process.execPath, join(dirname(process.execPath), 'node_modules', 'npm', 'bin', 'npx-cli.js')]
      : ['npx']
  const [command, ...lead] = beside ? [beside] : [...npx, '--yes', '--loglevel=error', 'node@24']
  const child = spawn(command!, [...lead, __filename, ...args], {
    stdio: 'inherit',
    env: { ...process.env, EFFORTSCOPE_RELAUNCHED: '1' },
  })
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal))
  child.on('error', () => fail('Node 24 could not be started'))
  child.on('exit', (code) => process.exit(code ?? failure))
}
