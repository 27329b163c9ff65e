import type { ReactNode } from 'react'
import { sum } from '../../../shared/collections.ts'
import { formatRatio, formatTime, formatUsd } from '../../../shared/format.ts'
import { iso, MINUTE } from '../../../shared/time.ts'
import { RoleBadge } from '../../components/badges.tsx'
import { PreferenceCard } from '../../components/preference-card.tsx'
import { useProjects } from '../../components/project-picker.tsx'
import { useCall } from '../../engine/calls.ts'
import { usePreferences } from '../../state/preferences.ts'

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
