import { Option } from 'commander'
import { windowLabel, type PlanView } from '../../../shared/contract/plan.ts'
import { capitalise, formatAge, formatCost, formatPercent, formatWeekdayTime } from '../../../shared/format.ts'
import { LIMITS } from '../../../shared/limits.ts'
import { asName, asObject, asPath, decode, parseObject } from '../../engine/sources/values.ts'
import { spentBudgets } from '../../engine/views/budgets.ts'
import type { CommandSpec } from '../command.ts'
import type { Invocation } from '../invocation.ts'
import type * as Layout from '../layout.ts'
import { readStandardInput, warn } from '../terminal.ts'

const BLOCKS_THE_CALL = 2
const NOT_CONNECTED = '"effortscope connect" gets them from Claude Code\'s status line.'
const AWAITING_READINGS =
  'The status line is connected: they come with the next reply in an interactive session on a subscription.'

async function runHook(invocation: Invocation): Promise<number> {
  const payload = process.stdin.isTTY ? null : parseObject(decode(await readStandardInput(LIMITS.requestBytes)))
  const folder = asPath(payload?.cwd) ?? process.cwd()
  const spent = (await invocation.workspace()).read((ledger) =>
    spentBudgets(ledger, folder, asName(asObject(payload?.tool_input).description) ?? '', invocation.options.timezone),
  )
  for (const { name, words } of spent)
    warn(`Effortscope blocked this call because a budget is spent. ${name}: ${words} Stop and tell the user.`)
  return spent.length > 0 ? BLOCKS_THE_CALL : 0
}

export const budgetTable = ({ budgets }: PlanView, { table }: typeof Layout): string =>
  table(budgets, [
    { head: 'Budget', cell: ({ name }) => name, isText: true },
    { head: 'State', cell: ({ state }) => state },
    { head: 'Used', cell: ({ words }) => words },
  ])

export const plan: CommandSpec<{ check?: boolean; hook?: boolean }> = {
  name: 'plan',
  summary: 'How much of your plan is used, by what, and whether it will last',
  options: [
    new Option('--check', 'exit 1 when a budget is spent'),
    new Option('--hook', 'serve as a PreToolUse hook: exit 2 only for a spent budget'),
  ],
  filters: ['timezone'],
  examples: ['plan', 'plan --check'],
  async run(invocation) {
    const { timezone, check, hook } = invocation.options
    if (hook) return runHook(invocation)
    const view = await invocation.call('plan', { timezone })
    const { windows, share } = view
    const hasSeveralFolders = windows.some(({ folder }) => folder !== windows[0]!.folder)
    const shares = [
      ...(share?.by.project ?? []),
      ...(share?.unexplainedPercent
        ? [{ label: 'Not explained by these logs', percent: share.unexplainedPercent }]
        : []),
    ]
    await invocation.show(view, (layout) => [
      layout.table(windows, [
        {
          head: 'Window',
          cell: ({ name, folder }) => capitalise(windowLabel(name)) + (hasSeveralFolders ? ` (${folder})` : ''),
          isText: true,
        },
        {
          head: 'Used',
          cell: ({ state, usedPercent }) => (state === 'reset' ? 'reset since' : formatPercent(usedPercent)),
          isFigure: true,
        },
        { head: 'Resets', cell: ({ resetsAt }) => formatWeekdayTime(resetsAt, timezone) },
        { head: 'Read', cell: ({ sampledAt, typed }) => formatAge(sampledAt) + (typed ? ', typed' : '') },
      ]) ||
        `No plan readings yet. ${view.connections.some(({ connected }) => connected) ? AWAITING_READINGS : NOT_CONNECTED}`,
      layout.lines(...windows.map(({ forecast }) => forecast?.words)),
      layout.table(shares, [
        { head: 'This week, by project', cell: ({ label }) => label, isText: true },
        { head: 'Estimated share', cell: ({ percent }) => formatPercent(percent), isFigure: true },
      ]),
      `API-equivalent cost: ${formatCost(view.lastFiveHours)} in the last five hours, ${formatCost(view.lastSevenDays)} in the last seven days.`,
      budgetTable(view, layout),
    ])
    return Number(Boolean(check) && view.budgets.some(({ state }) => state === 'spent'))
  },
}
