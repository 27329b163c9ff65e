import { Command, CommanderError } from 'commander'
import { version } from '../../package.json' with { type: 'json' }
import { DATE_FORMS } from '../../shared/period.ts'
import { codeOf, explain } from '../engine/failures.ts'
import { addCommand, type CommandSpec } from './command.ts'
import { audit } from './commands/audit.ts'
import { backup } from './commands/backup.ts'
import { budget } from './commands/budget.ts'
import { connect, disconnect } from './commands/connect.ts'
import { doctor } from './commands/doctor.ts'
import { escalations } from './commands/escalations.ts'
import { exportReport } from './commands/export.ts'
import { forget } from './commands/forget.ts'
import { helpers } from './commands/helpers.ts'
import { init } from './commands/init.ts'
import { merge } from './commands/merge.ts'
import { nextEffort } from './commands/next-effort.ts'
import { open } from './commands/open.ts'
import { plan } from './commands/plan.ts'
import { requests } from './commands/requests.ts'
import { rounds } from './commands/rounds.ts'
import { serve } from './commands/serve.ts'
import { statusline } from './commands/statusline.ts'
import { tasks } from './commands/tasks.ts'
import { usage } from './commands/usage.ts'
import { warn } from './terminal.ts'

const COMMANDS = [
  open,
  serve,
  usage,
  helpers,
  rounds,
  escalations,
  audit,
  tasks,
  doctor,
  exportReport,
  plan,
  budget,
  connect,
  disconnect,
  statusline,
  init,
  nextEffort,
  requests,
  backup,
  merge,
  forget,
] as CommandSpec<never>[]

async function main(args: string[]): Promise<void> {
  const program = new Command('effortscope')
    .description('See what your Claude Code helpers cost, and whether they ran at the effort that you set.')
    .version(version)
    .exitOverride()
    .configureHelp({ minWidthToWrap: 15 })
    .addHelpText(
      'after',
      `\nWith no command, the dashboard opens. "effortscope COMMAND --help" has examples.\nDates: ${DATE_FORMS}.`,
    )
  for (const spec of COMMANDS) addCommand(program, spec)
  const namesNoCommand = args.length === 0 || (args[0]!.startsWith('-') && !/^(-h|--help|-V|--version)$/.test(args[0]!))
  await program.parseAsync(namesNoCommand ? ['open', ...args] : args, { from: 'user' })
}

process.stdout.on('error', (error) => {
  // With its reader gone, a command still runs to its end, for the exit code.
  if (codeOf(error) === 'EPIPE') return
  warn(explain(error, 'standard output'))
  process.exit(2)
})

// Left to end by itself, Node takes its heap apart first, which is a tenth of a short command's time.
process.once('beforeExit', () => process.exit())

main(process.argv.slice(2)).catch((error: unknown) => {
  if (!(error instanceof CommanderError)) warn(explain(error))
  // Exit 2 from a hook blocks the tool call, which only a spent budget may do.
  const failure = process.argv.includes('--hook') ? 1 : 2
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : failure
})
