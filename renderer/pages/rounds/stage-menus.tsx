import type { ReactNode } from 'react'
import type { PreferenceValue } from '../../../shared/contract/preferences.ts'
import type { Round, Stage } from '../../../shared/contract/work.ts'
import { CAP_FIELDS, saveBudget } from '../../components/budget-form.ts'
import type { Form } from '../../components/form-dialog.tsx'
import { Menu } from '../../components/menu.tsx'
import { save, usePreferences } from '../../state/preferences.ts'
import { change } from '../../state/route.ts'
import { attempt } from '../../state/toasts.ts'

export interface StageProps {
  stage: Stage
  /** The other stages of its session, which alone it can trade rounds with. */
  others: Stage[]
  onForm: (form: Form) => void
}

const regroup = (value: PreferenceValue<'regroup'>, done: string): Promise<void> =>
  save({ kind: 'regroup', key: crypto.randomUUID(), value }, done)

const joinForm = (title: string, action: 'move' | 'merge', round: string, others: Stage[]): Form => ({
  title,
  action: action === 'move' ? 'Move' : 'Merge',
  fields: [{ name: 'into', label: 'Stage', choices: others.map(({ id, name }) => [id, name]) }],
  onSubmit: ({ into }) => regroup({ action, round, into }, action === 'move' ? 'Round moved' : 'Stages merged'),
})

export function StageMenu({ stage, others, onForm }: StageProps): ReactNode {
  const { id, name, supersededAt, project, inLoop, rounds } = stage
  const named = usePreferences().stageName?.map(([key]) => key) ?? []
  const rename: Form = {
    title: 'Rename the stage',
    fields: [{ name: 'name', label: 'Name', initial: name }],
    onSubmit: (values) =>
      save(
        {
          kind: 'stageName',
          key: rounds.find((round) => named.includes(round.id))?.id ?? id,
          value: values.name ?? '',
        },
        'Stage renamed',
      ),
  }
  const budget: Form = {
    title: `A budget for ${name}`,
    fields: CAP_FIELDS,
    onSubmit: (values) => saveBudget(values, { scope: 'stage', target: id }, 'Budget set. It is under Plan'),
  }
  const supersede = (): void =>
    attempt(
      save(
        { kind: 'superseded', key: supersededAt ?? id, value: supersededAt ? null : true },
        supersededAt ? 'No longer superseded' : 'Marked as superseded',
      ),
    )
  return (
    <Menu
      label={`Actions for the stage ${name}`}
      items={[
        ['Export this stage…', () => change({ stage: id, dialog: 'export' })],
        ['Rename…', () => onForm(rename)],
        others.length > 0 && [
          'Merge into another stage…',
          () => onForm(joinForm(`Merge ${name} into`, 'merge', id, others)),
        ],
        [supersededAt ? 'Not superseded' : 'Mark as superseded', supersede],
        ['Set a budget…', () => onForm(budget)],
        !inLoop &&
          !rounds[0]?.worca && [
            "Check this project by the loop's rules",
            () => attempt(save({ kind: 'loopProject', key: project, value: true }, 'Project marked as a loop')),
          ],
      ]}
    />
  )
}

export function RoundMenu({ round, stage, others, onForm }: StageProps & { round: Round }): ReactNode {
  const canSplit = round.id !== stage.id
  if (!canSplit && others.length === 0) return ''
  return (
    <Menu
      label={`Actions for the round ${round.description ?? round.id}`}
      items={[
        canSplit && [
          'Start a new stage here',
          () => attempt(regroup({ action: 'split', round: round.id }, 'Stage split')),
        ],
        others.length > 0 && [
          'Move to another stage…',
          () => onForm(joinForm('Move this round to', 'move', round.id, others)),
        ],
      ]}
    />
  )
}
