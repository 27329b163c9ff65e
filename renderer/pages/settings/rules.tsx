import type { ReactNode } from 'react'
import type { HelperRole } from '../../../shared/contract/work.ts'
import { RoleBadge } from '../../components/badges.tsx'
import { ROLE_CHOICES } from '../../components/corrections.tsx'
import { PreferenceCard } from '../../components/preference-card.tsx'
import { useProjects } from '../../components/project-picker.tsx'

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
