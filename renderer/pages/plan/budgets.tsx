import type { ReactNode } from 'react'
import { sum } from '../../../shared/collections.ts'
import { budgetKey, readCap, type Budget, type BudgetStatus } from '../../../shared/contract/plan.ts'
import { formatRatio, formatTime, formatUsd } from '../../../shared/format.ts'
import { iso, MINUTE } from '../../../shared/time.ts'
import { Pill, RoleBadge } from '../../components/badges.tsx'
import { Card } from '../../components/card.tsx'
import { FormButton } from '../../components/dialog-buttons.tsx'
import type { Field, Form, Values } from '../../components/form-dialog.tsx'
import { colourOfShare, Meter } from '../../components/meter.tsx'
import { PreferenceCard, RemoveButton } from '../../components/preference-card.tsx'
import { useProjects } from '../../components/project-picker.tsx'
import { useCall } from '../../engine/calls.ts'
import { save, usePreferences } from '../../state/preferences.ts'

export const CAP_FIELDS: Field[] = [
  { name: 'cap', label: 'Cap', type: 'number', isHalf: true },
  {
    name: 'unit',
    label: 'In',
    choices: [
      ['usd', 'Dollars'],
      ['percent', 'Percent of the weekly limit'],
    ],
    isHalf: true,
  },
]

export const budgetFrom = ({ cap, unit }: Values, scope: Budget['scope'], target?: string): Budget => ({
  scope,
  target,
  unit: unit as Budget['unit'],
  cap: readCap(cap ?? ''),
})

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
      const scope = values.scope!
      const value = scope.startsWith('project:')
        ? budgetFrom(values, 'project', scope.slice('project:'.length))
        : budgetFrom(values, scope as Budget['scope'])
      return save({ kind: 'budget', key: budgetKey(value), value }, 'Budget saved')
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

const localTime = (at: number): string => iso(at - new Date(at).getTimezoneOffset() * MINUTE).slice(0, 16)

export function OutsideRounds(): ReactNode {
  const projects = useProjects()
  const stages = useCall('rounds', { query: {}, limit: 20 }).data?.stages ?? []
  const billed = (usePreferences().outsideRound ?? [])
    .map(([, round]) => round)
    .filter(({ billedUsd }) => billedUsd !== undefined)
  const [estimated, real] = [sum(billed, ({ estimateUsd }) => estimateUsd), sum(billed, ({ billedUsd }) => billedUsd!)]
  const gap = real > 0 ? ` So far the estimates were ${formatRatio(estimated / real)} of the bills.` : ''
  return (
    <PreferenceCard
      kind="outsideRound"
      noun="round"
      title="Rounds on an outside model"
      hint={`They count towards budgets: by the estimate, until you enter the bill.${gap}`}
      isEditable
      columns={[
        { head: 'Round', cell: ([, { description, model }]) => `${description} (${model})`, isText: true },
        { head: 'When', cell: ([, { at }]) => formatTime(at), isExtra: true },
        { head: 'Role', cell: ([, { role }]) => <RoleBadge role={role} /> },
        { head: 'Estimate', cell: ([, { estimateUsd }]) => formatUsd(estimateUsd), isFigure: true },
        { head: 'Bill', cell: ([, { billedUsd }]) => formatUsd(billedUsd ?? null), isFigure: true },
        {
          head: 'Gap',
          cell: ([, { billedUsd, estimateUsd }]) =>
            billedUsd === undefined ? null : (billedUsd > estimateUsd ? '+' : '') + formatUsd(billedUsd - estimateUsd),
          isFigure: true,
        },
      ]}
      fields={(old) => [
        { name: 'description', label: 'What it did', initial: old?.[1].description },
        { name: 'model', label: 'Model', initial: old?.[1].model, isHalf: true },
        {
          name: 'role',
          label: 'Role',
          choices: [
            ['build', 'Build'],
            ['verify', 'Verify'],
          ],
          initial: old?.[1].role,
          isHalf: true,
        },
        { name: 'estimate', label: 'Estimate in dollars', type: 'number', initial: old?.[1].estimateUsd, isHalf: true },
        {
          name: 'bill',
          label: 'Bill in dollars',
          type: 'number',
          initial: old?.[1].billedUsd,
          isOptional: true,
          isHalf: true,
        },
        {
          name: 'project',
          label: 'Project',
          choices: [['', 'None'], ...projects],
          initial: old?.[1].project,
          isOptional: true,
          isHalf: true,
        },
        {
          name: 'stage',
          label: 'Stage',
          choices: [['', 'None'], ...stages.toReversed().map(({ id, name }) => [id, name] as const)],
          initial: old?.[1].stage,
          isOptional: true,
          isHalf: true,
        },
        {
          name: 'at',
          label: 'When',
          type: 'datetime-local',
          initial: localTime(old ? Date.parse(old[1].at) : Date.now()),
        },
      ]}
      toRow={({ description = '', model = '', role, estimate, bill, project, stage, at }, old) => [
        old?.[0] ?? crypto.randomUUID(),
        {
          description,
          model,
          stage,
          project: project ?? stages.find(({ id }) => id === stage)?.project,
          role: role === 'verify' ? 'verify' : 'build',
          at: iso(Date.parse(at!)),
          estimateUsd: Number(estimate),
          billedUsd: bill === undefined ? undefined : Number(bill),
        },
      ]}
    />
  )
}
