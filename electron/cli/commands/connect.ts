import { YES_OPTION, type CommandSpec } from '../command.ts'
import { writeAfterPreview } from '../write-files.ts'

const commandFor = (name: 'connect' | 'disconnect', summary: string): CommandSpec<{ yes?: boolean }> => ({
  name,
  summary,
  options: [YES_OPTION],
  filters: [],
  examples: [name, `${name} --claude-dir ~/.claude-work --yes`],
  run: (invocation) => writeAfterPreview(invocation, (token) => invocation.call(name, { token })),
})

export const connect = commandFor('connect', "Get plan figures from Claude Code's status line, keeping any of your own")
export const disconnect = commandFor('disconnect', 'Put the status line back as it was')
