import type { CommandSpec } from '../command.ts'

export const backup: CommandSpec = {
  name: 'backup <file>',
  summary: 'Copy the whole history to one file',
  filters: [],
  examples: ['backup ~/effortscope-backup.db'],
  async run(invocation, file) {
    const result = await invocation.call('backup', { file: file! })
    await invocation.show(result, ({ lines }) => [lines(`Wrote ${result.file}`)])
  },
}
