import type { ReactNode } from 'react'
import type { PreferenceKind } from '../../../shared/contract/preferences.ts'
import type { HelperRole } from '../../../shared/contract/work.ts'
import { formatPercent, formatTime, plural } from '../../../shared/format.ts'
import { RoleBadge } from '../../components/badges.tsx'
import { Card } from '../../components/card.tsx'
import { ROLE_CHOICES } from '../../components/corrections.tsx'
import { PreferenceCard, RemoveButton } from '../../components/preference-card.tsx'
import { useProjects } from '../../components/project-picker.tsx'
import { Table } from '../../components/table.tsx'
import { usePreferences } from '../../state/preferences.ts'
import { hrefTo, NO_FILTERS } from '../../state/route.ts'

export const RoleRules = (): ReactNode => (
  <PreferenceCard
    kind="roleRule"
    noun="rule"
    title="Role rules"
    hint="Give a role by agent type or description. * stands for anything."
    span={6}
    isEditable
    columns={[
      {
        head: 'When',
        cell: ([, { field, pattern }]) => `${field} ${field === 'type' ? 'is' : 'has'} ${pattern}`,
        isText: true,
      },
      { head: 'Role', cell: ([, { role }]) => <RoleBadge role={role} /> },
    ]}
    fields={(old) => [
      {
        name: 'field',
        label: 'Look at',
        choices: [
          ['type', 'The agent type'],
          ['description', 'The description'],
        ],
        initial: old?.[1].field,
        isHalf: true,
      },
      { name: 'role', label: 'Role', choices: ROLE_CHOICES, initial: old?.[1].role, isHalf: true },
      { name: 'pattern', label: 'Pattern', initial: old?.[1].pattern, placeholder: '*-inspector' },
    ]}
    toRow={({ field, pattern = '', role }) => [
      `${field}:${pattern}`,
      { field: field === 'type' ? 'type' : 'description', pattern, role: role as HelperRole },
    ]}
  />
)

export function LoopRules(): ReactNode {
  const projects = useProjects()
  return (
    <>
      <PreferenceCard
        kind="loopProject"
        noun="project"
        title="Projects that run a loop"
        hint="Their sessions are checked by the loop's rules, as the kit's are."
        span={6}
        columns={[{ head: 'Project', cell: ([path]) => path, isText: true }]}
        fields={() => [{ name: 'project', label: 'Project', choices: projects }]}
        toRow={({ project = '' }) => [project, true]}
      />
      <PreferenceCard
        kind="holdoutPattern"
        noun="pattern"
        title="Held-back cases"
        hint="Files that a builder must not read, besides memory/holdout.md."
        span={6}
        columns={[{ head: 'Pattern', cell: ([pattern]) => pattern, isText: true }]}
        fields={() => [{ name: 'pattern', label: 'Path or pattern', placeholder: 'tests/hidden/*' }]}
        toRow={({ pattern = '' }) => [pattern, true]}
      />
    </>
  )
}

const REGROUP_WORDS = { move: 'A round was moved', split: 'A stage was split', merge: 'Two stages were merged' }

export function Corrections(): ReactNode {
  const { role = [], verdict = [], stageName = [], superseded = [], regroup = [], typedReading = [] } = usePreferences()
  const rows: { kind: PreferenceKind; key: string; round?: string; text: string }[] = [
    ...role.map(([key, value]) => ({
      kind: 'role' as const,
      key,
      round: value === 'build' || value === 'verify' ? key : undefined,
      text: `A role was set to ${value}`,
    })),
    ...verdict.map(([key, value]) => ({
      kind: 'verdict' as const,
      key,
      round: key,
      text: `A verdict was set to ${value}`,
    })),
    ...stageName.map(([key, value]) => ({
      kind: 'stageName' as const,
      key,
      round: key,
      text: `A stage was named ${value}`,
    })),
    ...superseded.map(([key]) => ({
      kind: 'superseded' as const,
      key,
      round: key,
      text: 'A stage was marked as superseded',
    })),
    ...regroup.map(([key, { action, round }]) => ({
      kind: 'regroup' as const,
      key,
      round,
      text: REGROUP_WORDS[action],
    })),
    ...typedReading.map(([key, { usedPercent, at }]) => ({
      kind: 'typedReading' as const,
      key,
      text: `A reading of ${formatPercent(usedPercent)} was typed on ${formatTime(at)}`,
    })),
  ]
  return (
    <Card
      name="Corrections"
      title={rows.length > 0 ? plural(rows.length, 'correction') : 'Corrections'}
      hint="What you correct under Rounds outlives every re-read, and can be undone here."
      span={6}
    >
      {rows.length > 0 && (
        <Table
          label="Corrections"
          rows={rows}
          columns={[
            {
              head: 'Correction',
              cell: ({ text, round }) =>
                round ? <a href={hrefTo('/rounds', { ...NO_FILTERS, stage: round })}>{text}</a> : text,
              isText: true,
            },
            {
              head: 'Actions',
              cell: ({ kind, key, text }) => <RemoveButton kind={kind} rowKey={key} label={`Undo: ${text}`} />,
              isAction: true,
            },
          ]}
        />
      )}
    </Card>
  )
}
