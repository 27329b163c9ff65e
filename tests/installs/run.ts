import { spawnSync } from 'node:child_process'
import { withDisplay } from '../support/runtimes.ts'

const command =
  process.platform === 'linux' && withDisplay(['npx', 'playwright', 'test', '--project=installs', '--reporter=list'])
if (!command) throw new Error('The install tests need Linux, with a display or xvfb-run.')
process.exitCode = spawnSync(command[0], command.slice(1), { stdio: 'inherit' }).status ?? 1
