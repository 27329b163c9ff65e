import { plural } from '../../../shared/format.ts'
import type { CommandSpec } from '../command.ts'

export const merge: CommandSpec = {
  name: 'merge <file>',
  summary: "Add a backup's history, from this machine or another",
  filters: [],
  examples: ['merge laptop.db'],
  async run(invocation, file) {
    const result = await invocation.call('merge', { file: file! })
    await invocation.show(result, () => [`Merged: ${plural(result.newRequests, 'new request')}.`])
  },
}
