import { relaunch } from './relaunch.ts'
import { runStatusLine } from './status-line.ts'

// This file runs on any Node from 18 on, and by itself when it is the status line.
const OLDEST_NODE = 22
const args = process.argv.slice(2)

if (args[0] === 'statusline' && !args.includes('--help') && !args.includes('-h')) runStatusLine(args.slice(1))
else if (Number.parseInt(process.versions.node) < OLDEST_NODE) relaunch(args)
else require(`${__dirname}/../main/cli.cjs`)
