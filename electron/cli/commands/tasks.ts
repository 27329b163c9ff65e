import { MATCH_PROBLEMS } from '../../../shared/contract/labels.ts'
import { UserError } from '../../../shared/errors.ts'
import { LIMITS } from '../../../shared/limits.ts'
import { readText } from '../../engine/ingest/small-files.ts'
import { typedPath } from '../../engine/locations.ts'
import { decode } from '../../engine/sources/values.ts'
import type { CommandSpec } from '../command.ts'
import { readStandardInput } from '../terminal.ts'

export const tasks: CommandSpec = {
  name: 'tasks <file>',
  summary: 'Put the levels on a /tasks screen beside those that ran',
  examples: ['tasks screen.txt', 'tmux capture-pane -p | effortscope tasks -'],
  async run(invocation, file) {
    const text =
      file === '-'
        ? decode(await readStandardInput(LIMITS.pastedBytes))
        : readText(typedPath(file!), LIMITS.pastedBytes)
    if (text === null) throw new UserError(`There is no file at ${file}.`)
    const view = await invocation.call('tasks', { query: invocation.query, text })
    await invocation.show(view, ({ table }) => [
      table(view.rows, [
        { head: 'Helper', cell: ({ description }) => description, isText: true },
        { head: 'Status', cell: ({ status }) => status, isExtra: true },
        { head: 'Model', cell: ({ model }) => model, isExtra: true },
        { head: 'Shown', cell: ({ shown, cutOff }) => (cutOff ? 'cut off' : shown) },
        { head: 'Ran', cell: ({ ran }) => ran },
        { head: 'Audit', cell: ({ helper, match }) => helper?.effort.status ?? MATCH_PROBLEMS[match] },
      ]) || 'That screen lists no helpers.',
      view.rows.some(({ match }) => match === 'several') &&
        'Add --session or --since to tell helpers with one description apart.',
      view.rows.some(({ match }) => match === 'none') &&
        'For a screen over a day older than your latest work, add --session or --until.',
    ])
  },
}
