import { spawnSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { cpus } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { findChromium, findElectron, withDisplay } from '../support/runtimes.ts'
import { Scratch } from '../support/scratch.ts'
import { timeCommands, timeImports } from './commands.ts'
import { timeDashboard } from './dashboard.ts'
import { logsIn, sizeOf } from './plain-count.ts'
import { SHAPES } from './shapes.ts'

const {
  values: options,
  positionals: [source = 'year'],
} = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '5' },
    only: { type: 'string', default: 'imports,commands,window,browser' },
    idle: { type: 'string', default: '120' },
  },
})
const parts = options.only.split(',')
const [program, ...args] = (parts.includes('window') && withDisplay(process.argv)) || process.argv
if (program !== process.argv[0]) process.exit(spawnSync(program, args, { stdio: 'inherit' }).status)

const scratch = new Scratch()
try {
  const folder = source in SHAPES ? join(scratch.root, 'logs') : resolve(source)
  SHAPES[source]?.(folder)
  scratch.env.CLAUDE_CONFIG_DIR = folder
  const logs = logsIn(folder)
  console.log(
    `${source}: ${(sizeOf(logs) / 1e9).toFixed(2)} GB in ${logs.length} logs; ${cpus().length} cores of ${cpus()[0].model}; Node ${process.versions.node}`,
  )
  if (parts.includes('imports')) await timeImports(scratch, logs, Number(options.runs))
  if (parts.includes('commands')) timeCommands(scratch)
  for (const [host, runtime] of [
    ['window', findElectron()],
    ['browser', findChromium()],
  ]) {
    if (parts.includes(host))
      await (runtime
        ? timeDashboard(scratch, host, Number(options.idle))
        : console.log(`The ${host} was not timed: it has no runtime here.`))
  }
} finally {
  rmSync(scratch.root, { recursive: true, force: true })
}
