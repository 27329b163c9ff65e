import { useState, type ReactNode } from 'react'
import { baseName } from '../../shared/format.ts'
import { useCall } from '../engine/calls.ts'
import { useFilters } from '../state/route.ts'
import { FormDialog } from './form-dialog.tsx'
import { including, Select, type Choice } from './inputs.tsx'

export const useProjects = (): Choice[] =>
  useCall('facets', { query: {} }).data?.projects.map(({ key, label }) => [key, label]) ?? []

const OTHER = '(other)'

/** For views of one project's files: the filtered project, or else the one last worked in, or any folder. */
export function useProjectPicker(): { project: string | undefined; picker: ReactNode } {
  const projects = useProjects()
  const latest = useCall('facets', { query: {} }).data?.latestProject
  const filtered = useFilters().project
  const [chosen, setChosen] = useState<string>()
  const [isAsking, setAsking] = useState(false)
  const project = chosen ?? filtered ?? latest ?? undefined
  const choices = including(projects, project ?? '', () => (project ? baseName(project) : 'Choose a project'))
  const picker = (
    <>
      <Select
        label="Project folder"
        value={project ?? ''}
        choices={[...choices, [OTHER, 'Another folder…']]}
        onChange={(key) => (key === OTHER ? setAsking(true) : setChosen(key))}
      />
      {isAsking && (
        <FormDialog
          title="Open a project"
          action="Open"
          fields={[{ name: 'path', label: 'Folder', picks: 'folder' }]}
          onSubmit={async ({ path }) => setChosen(path)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  )
  return { project, picker }
}
