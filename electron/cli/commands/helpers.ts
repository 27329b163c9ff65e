import { claimText } from '../../../shared/contract/labels.ts'
import { formatCost, formatTime, formatTokens } from '../../../shared/format.ts'
import { modelName } from '../../../shared/models.ts'
import type { CommandSpec } from '../command.ts'

export const helpers: CommandSpec = {
  name: 'helpers',
  summary: 'Each helper, with its effort, verdict and cost',
  examples: ['helpers --since yesterday', 'helpers --role verify --json'],
  async run(invocation) {
    const { query } = invocation
    const view = await invocation.call('helpers', { query })
    await invocation.show(view, ({ table }) => [
      table(view.helpers, [
        { head: 'Started', cell: ({ startedAt }) => formatTime(startedAt, 'moment', query.timezone), isExtra: true },
        { head: 'Helper', cell: ({ description, type, id }) => description ?? type ?? id, isText: true },
        { head: 'Role', cell: ({ role }) => role },
        { head: 'Configured', cell: ({ effort }) => effort.configured },
        { head: 'Ran', cell: ({ effort }) => effort.ran },
        { head: 'Claimed', cell: ({ effort }) => claimText(effort), isExtra: true },
        { head: 'Status', cell: ({ effort }) => effort.status },
        { head: 'Verdict', cell: ({ verdict }) => verdict?.toUpperCase() },
        { head: 'Model', cell: ({ model }) => model && modelName(model), isExtra: true },
        { head: 'Tokens', cell: (helper) => formatTokens(helper), isFigure: true, isExtra: true },
        { head: 'Cost', cell: (helper) => formatCost(helper), isFigure: true },
      ]) || 'No helpers in this selection.',
    ])
  },
}
