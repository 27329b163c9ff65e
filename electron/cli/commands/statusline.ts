import { Option } from 'commander'
import { runStatusLine } from '../../launcher/status-line.ts'
import type { CommandSpec } from '../command.ts'

/** The launcher runs this command itself, before anything else loads; it is listed here for its help. */
export const statusline: CommandSpec = {
  name: 'statusline',
  summary: 'Keep the plan figures that Claude Code pipes in, and print one line',
  options: [new Option('--then <command>', "print this command's output instead, giving it the same input")],
  filters: [],
  examples: ['statusline < payload.json'],
  run: async () => runStatusLine(process.argv),
}
