import { Option } from 'commander'
import { BUDGET_SCOPES, budgetKey, type Budget } from '../../../shared/contract/plan.ts'
import { UserError } from '../../../shared/errors.ts'
import { readCap } from '../../../shared/typed-numbers.ts'
import type { CommandSpec } from '../command.ts'
import { budgetTable } from './plan.ts'

export const budget: CommandSpec<{ remove?: boolean }> = {
  name: 'budget [scope] [cap]',
  summary: `List budgets, or cap a ${BUDGET_SCOPES.join(', ')} in dollars or plan share`,
  options: [new Option('--remove', "remove the scope's budgets")],
  filters: ['timezone', 'project', 'stage'],
  examples: ['budget day 50', 'budget project 20% --project mailer', 'budget day --remove'],
  async run(invocation, named, cap = '') {
    const { remove, project = process.cwd(), stage, timezone } = invocation.options
    if (remove && !named) throw new UserError(`Name the scope to remove: one of ${BUDGET_SCOPES.join(', ')}.`)
    if (named) {
      const scope = BUDGET_SCOPES.find((one) => one === named.toLowerCase())
      if (!scope) throw new UserError(`"${named}" is not a scope. Use one of ${BUDGET_SCOPES.join(', ')}.`)
      const [, figure = '', percent] = /^\$?(\d{1,9}(?:[.,]\d+)?)(%)?$/.exec(cap.trim()) ?? []
      const amount = readCap(figure)
      if (!remove && !amount)
        throw new UserError(
          'Give the cap in dollars, such as 50 or 12.50, or as a share of the weekly limit, such as 20%.',
        )
      if (scope === 'stage' && !stage) throw new UserError('Name the stage with --stage.')
      const query = scope === 'project' ? { project } : scope === 'stage' ? { stage } : {}
      const target = (await invocation.workspace()).within(query, ({ picks }) => picks.stage ?? picks.project)
      for (const unit of remove ? (['usd', 'percent'] as const) : [percent ? ('percent' as const) : ('usd' as const)]) {
        const value: Budget = { scope, target, unit, cap: amount }
        await invocation.call('setPreference', { kind: 'budget', key: budgetKey(value), value: remove ? null : value })
      }
    }
    const view = await invocation.call('plan', { timezone })
    await invocation.show({ budgets: view.budgets }, (layout) => [budgetTable(view, layout) || 'No budgets.'])
  },
}
