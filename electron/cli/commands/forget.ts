import { plural } from '../../../shared/format.ts'
import { YES_OPTION, type CommandSpec } from '../command.ts'
import { confirm, warn } from '../terminal.ts'

export const forget: CommandSpec<{ yes?: boolean }> = {
  name: 'forget',
  summary: 'Delete a project, a session or a period from the history, for good',
  options: [YES_OPTION],
  filters: ['since', 'until', 'timezone', 'project', 'session'],
  examples: ['forget --project old-client', 'forget --until 2026-06-30 --yes'],
  async run(invocation) {
    const { query, options } = invocation
    let result = await invocation.call('forget', { query, confirmed: false })
    const amount = `${plural(result.requests, 'request')} in ${plural(result.sessions, 'session')}`
    if (!options.yes) warn(`This deletes ${amount}. They stay out even though their logs remain.`)
    if (options.yes || (await confirm('Forget them?')))
      result = await invocation.call('forget', { query, confirmed: true })
    await invocation.show(result, () => [result.forgotten ? `Forgot ${amount}.` : 'Nothing was changed.'])
  },
}
