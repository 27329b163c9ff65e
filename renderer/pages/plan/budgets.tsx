import type { ReactNode } from 'react'
import type { Budget, BudgetStatus } from '../../../shared/contract/plan.ts'
import { Pill } from '../../components/badges.tsx'
import { CAP_FIELDS, saveBudget } from '../../components/budget-form.ts'
import { Card } from '../../components/card.tsx'
import { FormButton, type Form } from '../../components/form-dialog.tsx'
import { colourOfShare, Meter } from '../../components/meter.tsx'
import { useProjects } from '../../components/project-picker.tsx'
import { RemoveButton } from '../../components/remove-button.tsx'

export function Budgets({ budgets }: { budgets: BudgetStatus[] }): ReactNode {
  const projects = useProjects()
  const form: Form = {
    title: 'Add a budget',
    hint: 'For one stage, use its menu under Rounds.',
    fields: [
      {
        name: 'scope',
        label: 'For',
        choices: [
          ['day', 'Each day'],
          ['week', 'Each week'],
          ['month', 'Each month'],
          ...projects.map(([key, label]) => [`project:${key}`, `The project ${label}`] as const),
        ],
      },
      ...CAP_FIELDS,
    ],
    onSubmit(values) {
      const [scope, ...path] = values.scope!.split(':')
      return saveBudget(
        values,
        { scope: scope as Budget['scope'], target: path.join(':') || undefined },
        'Budget saved',
      )
    },
  }
  return (
    <Card
      title="Budgets"
      hint="You are warned at 80%. As a hook, “effortscope plan --hook” blocks new helpers once one is spent."
      actions={<FormButton form={form}>Add a budget</FormButton>}
    >
      <ul className="list">
        {budgets.map(({ id, name, words, used, cap, state }) => (
          <li key={id}>
            <div className="grow">
              <b>{name}</b> <span className="quiet">{words}</span>
            </div>
            {(state === 'spent' || state === 'warning') && (
              <Pill tone={state === 'spent' ? 'bad' : 'warn'}>{state === 'spent' ? 'Spent' : 'Nearly spent'}</Pill>
            )}
            {used !== null && <Meter label={name} share={used / cap} colour={colourOfShare(used / cap)} />}
            <RemoveButton kind="budget" rowKey={id} label={`Remove the budget for ${name}`} />
          </li>
        ))}
      </ul>
    </Card>
  )
}
