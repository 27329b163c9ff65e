import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { dataDirIn } from './options.ts'
import { relaunch } from './relaunch.ts'
import { runStatusLine } from './status-line.ts'

// This file runs on any Node from 18 on, and by itself when it is the status line.
const OLDEST_NODE = 22
const args = process.argv.slice(2)

function runCommandLine(): void {
  const dataDir = dataDirIn(args)
  // Compiled code is kept with the user's own data, never in a shared temporary folder.
  if (existsSync(dataDir))
    (require('node:module') as typeof import('node:module')).enableCompileCache?.(join(dataDir, 'cache'))
  require(join(__dirname, '..', 'main', 'cli.cjs'))
}

if (args[0] === 'statusline' && !args.includes('--help') && !args.includes('-h')) runStatusLine(args.slice(1))
else if (Number.parseInt(process.versions.node) < OLDEST_NODE) relaunch(args)
else runCommandLine()
