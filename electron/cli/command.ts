import { Option, type Command } from 'commander'
import type { Query } from '../../shared/contract/query.ts'
import { HELPER_ROLES } from '../../shared/contract/work.ts'
import { DATE_FORMS } from '../../shared/period.ts'
import { Invocation } from './invocation.ts'
import { warn } from './terminal.ts'

export interface CommonOptions extends Query {
  claudeDir?: string[]
  worcaDir?: string[]
  dataDir?: string
  demo?: boolean
  json?: boolean
}

export interface CommandSpec<Options = object> {
  /** With its arguments: `tasks <file>`. */
  name: string
  summary: string
  options?: Option[]
  /** The filters that apply, if not all do. */
  filters?: (keyof Query)[]
  /** Each gets a leading `effortscope`, unless it runs the program itself. */
  examples: string[]
  /** Returns the exit code, if it may be other than 0. */
  run(invocation: Invocation<Options>, ...args: (string | undefined)[]): Promise<number | void>
}

/** Like commander's own choices, in any letter case. */
export function choiceOption(flags: string, description: string, choices: readonly string[]): Option {
  const option = new Option(flags, description).choices(choices)
  const check = option.parseArg!
  return option.argParser((value: string, previous: unknown) => check(value.trim().toLowerCase(), previous))
}

const repeatable = (flags: string, description: string): Option =>
  new Option(flags, description).argParser((value: string, all: string[] = []) => [...all, value])

const SOURCE_OPTIONS = [
  repeatable('--claude-dir <dir>', 'read this Claude folder, and no default one (repeatable)'),
  repeatable('--worca-dir <project>', "read this project's worca runs, and no default folder (repeatable)"),
  new Option('--data-dir <dir>', 'keep the database here (or set EFFORTSCOPE_DATA_DIR)'),
  new Option('--demo', 'use sample data, in a database of its own'),
].map((option) => option.helpGroup('Sources:'))

/** Made afresh for each command, which hides those that do not apply to it. */
const filterOptions = (): Option[] =>
  [
    new Option('--since <date>', `from the start of: ${DATE_FORMS}`),
    new Option('--until <date>', 'to the end of a date'),
    new Option('--timezone <zone>', "such as Europe/Berlin (default: the system's)"),
    new Option('--project <name>', 'a project, by folder name or path'),
    new Option('--session <id>', 'a session, by its id or the start of it'),
    new Option('--stage <name>', 'a stage, by name or id'),
    new Option('--model <id>', 'one model'),
    choiceOption('--role <role>', 'one role', [...HELPER_ROLES, 'main']),
    new Option('--machine <name>', 'one machine, after a merge'),
  ].map((option) => option.helpGroup('Filters:'))

export const YES_OPTION = new Option('-y, --yes', 'go ahead without asking')

const exampleLine = (example: string): string =>
  `  ${/(^|\| )effortscope\b/.test(example) ? '' : 'effortscope '}${example}`

export function addCommand(program: Command, spec: CommandSpec<never>): void {
  const { name, summary, options = [], filters, examples, run } = spec
  const command = program.command(name).description(summary)
  const allFilters = filterOptions()
  // These are still parsed, so that a script can give every command the same options.
  const idleFilters = allFilters.filter((option) => filters?.every((filter) => filter !== option.name()))
  for (const option of idleFilters) option.hideHelp()
  for (const option of [...options, new Option('--json', 'print one JSON object'), ...SOURCE_OPTIONS, ...allFilters])
    command.addOption(option)
  command.addHelpText('after', `\nExamples:\n${examples.map(exampleLine).join('\n')}`)
  command.action(async () => {
    for (const option of idleFilters)
      if (command.getOptionValue(option.name())) warn(`${option.long} does not apply to ${command.name()}.`)
    const invocation = new Invocation<never>(command.opts())
    try {
      process.exitCode = (await run(invocation, ...(command.processedArgs as string[]))) ?? 0
    } finally {
      invocation.close()
    }
  })
}
