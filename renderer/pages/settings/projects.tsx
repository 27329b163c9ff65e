import type { ReactNode } from 'react'
import { PreferenceCard } from '../../components/preference-card.tsx'
import { useProjects } from '../../components/project-picker.tsx'

export function MergedProjects(): ReactNode {
  const projects = useProjects()
  return (
    <PreferenceCard
      kind="projectMerge"
      noun="merge"
      title="Merged projects"
      hint="Count two folders as one project."
      span={6}
      columns={[
        { head: 'Project', cell: ([from]) => from, isText: true },
        { head: 'Counts as', cell: ([, into]) => into, isText: true },
      ]}
      fields={() => [
        { name: 'from', label: 'Merge', choices: projects },
        { name: 'into', label: 'Into', choices: projects, initial: projects[1]?.[0] },
      ]}
      toRow={({ from = '', into = '' }) => {
        if (from === into) throw new Error('Choose two different projects.')
        return [from, into]
      }}
    />
  )
}

export const PathMappings = (): ReactNode => (
  <PreferenceCard
    kind="pathMap"
    noun="mapping"
    title="Path mappings"
    hint="Find the agent files of logs from a container, WSL or another machine."
    span={6}
    isEditable
    columns={[
      { head: 'In the logs', cell: ([from]) => from, isText: true },
      { head: 'Here', cell: ([, to]) => to, isText: true },
    ]}
    fields={(old) => [
      { name: 'from', label: 'Path in the logs', initial: old?.[0], placeholder: '/workspaces' },
      { name: 'to', label: 'Path on this machine', initial: old?.[1], picks: 'folder' },
    ]}
    toRow={({ from = '', to = '' }) => [from, to]}
  />
)
