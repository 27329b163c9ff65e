import { GROUPINGS, type Grouping, type UsageRow } from '../../../shared/contract/usage.ts'
import { capitalise, formatCost, formatCount, formatTokens, formatUsd } from '../../../shared/format.ts'
import { choiceOption, type CommandSpec } from '../command.ts'

export const usage: CommandSpec<{ by: Grouping }> = {
  name: 'usage',
  summary: 'Tokens and cost',
  options: [choiceOption('--by <grouping>', 'what each row is', GROUPINGS).default('day')],
  examples: ['usage --since 7d', 'usage --by project --since 2026-12-01 --json'],
  async run(invocation) {
    const { by } = invocation.options
    const view = await invocation.call('usage', { query: invocation.query, by })
    const { totals } = view
    const figure = (head: string, valueOf: (row: UsageRow) => number) => ({
      head,
      cell: (row: UsageRow) => formatCount(valueOf(row)),
      isFigure: true,
      isExtra: true,
    })
    await invocation.show(view, ({ table, lines }) => [
      table(
        [...view.rows, { ...totals, key: '', label: 'Total' }],
        [
          ...(by === 'session'
            ? [{ head: 'Id', cell: ({ key }: UsageRow) => (key.startsWith('worca-') ? key : key.slice(0, 8)) }]
            : []),
          { head: capitalise(by), cell: ({ label }) => label, isText: true },
          figure('Requests', ({ requests }) => requests),
          figure('Input', ({ tokens }) => tokens.input),
          { ...figure('Output', ({ tokens }) => tokens.output), isPaired: true },
          figure('Cache write', ({ tokens }) => tokens.cacheWrite5m + tokens.cacheWrite1h),
          { ...figure('Cache read', ({ tokens }) => tokens.cacheRead), isPaired: true },
          { head: 'Tokens', cell: (row) => formatTokens(row, formatCount), isFigure: true },
          { head: 'Cost', cell: (row) => formatCost(row), isFigure: true },
        ],
      ),
      lines(
        'Costs are at API list prices.',
        totals.unloggedCostUsd
          ? `A further ${formatUsd(totals.unloggedCostUsd)} was billed and not logged per request.`
          : null,
        totals.lowerBound && '≥ marks a lower bound: some requests never logged their final usage.',
        totals.unpricedModels.length > 0 &&
          `No price for ${totals.unpricedModels.join(', ')}. Add one under Settings in the dashboard.`,
      ),
    ])
  },
}
