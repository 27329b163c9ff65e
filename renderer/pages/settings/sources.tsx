import type { ReactNode } from 'react'
import type { EngineStatus, SourceHealth } from '../../../shared/contract/setup.ts'
import { formatCount, plural } from '../../../shared/format.ts'
import { Pill } from '../../components/badges.tsx'
import { Card } from '../../components/card.tsx'
import { FormButton } from '../../components/dialog-buttons.tsx'
import { Notice } from '../../components/loaded.tsx'
import { PreferenceCard, RemoveButton } from '../../components/preference-card.tsx'
import { useProjects } from '../../components/project-picker.tsx'
import { Table } from '../../components/table.tsx'
import { isDesktop } from '../../engine/bridge.ts'
import { callDesktop } from '../../engine/calls.ts'
import { save } from '../../state/preferences.ts'
import { attempt } from '../../state/toasts.ts'

const SOURCE_FORMS = {
  claudeFolder: {
    title: 'Add a Claude folder',
    hint: 'The folder that holds "projects", such as another user\'s or a container\'s .claude.',
  },
  worcaProject: { title: 'Add a worca project', hint: 'The folder that holds ".worca".' },
}

/** The system's folder picker in the desktop app; in a browser, the path is typed. */
export function AddSource({
  kind,
  ...button
}: {
  kind: keyof typeof SOURCE_FORMS
  className?: string
  children: ReactNode
}): ReactNode {
  const add = async (path: string | null | undefined): Promise<void> =>
    path ? save({ kind, key: path, value: true }, 'Folder added') : undefined
  if (isDesktop)
    return <button {...button} onClick={() => attempt(callDesktop('pickPath', { kind: 'folder' }).then(add))} />
  return (
    <FormButton
      {...button}
      form={{
        ...SOURCE_FORMS[kind],
        action: 'Add',
        fields: [{ name: 'path', label: 'Folder' }],
        onSubmit: ({ path }) => add(path),
      }}
    />
  )
}

function Health({ source: { found, origin } }: { source: SourceHealth }): ReactNode {
  if (origin === 'history') return <Pill tone="neutral">History only</Pill>
  return found ? (
    <Pill tone="good">Watching</Pill>
  ) : (
    <Pill tone={origin === 'default' ? 'neutral' : 'warn'}>Not found</Pill>
  )
}

export function Sources({ status: { sources, problems, badFiles } }: { status: EngineStatus }): ReactNode {
  const remove = ({ kind, addedAs }: SourceHealth): ReactNode =>
    addedAs ? (
      <RemoveButton
        kind={kind === 'worca' ? 'worcaProject' : 'claudeFolder'}
        rowKey={addedAs}
        label={`Stop reading ${addedAs}`}
      />
    ) : (
      ''
    )
  return (
    <Card
      title="Sources"
      hint="What was read stays in your history, even after its log or folder is gone."
      actions={
        <>
          <AddSource kind="worcaProject">Add a worca project</AddSource>
          <AddSource kind="claudeFolder">Add a Claude folder</AddSource>
        </>
      }
    >
      {problems.slice(0, 20).map((problem) => (
        <Notice key={problem} tone="warn">
          <span>{problem}</span>
        </Notice>
      ))}
      <Table
        label="Sources"
        rows={sources}
        columns={[
          { head: 'Folder', cell: ({ path }) => path, isText: true },
          { head: 'Kind', cell: ({ kind }) => (kind === 'worca' ? 'worca' : 'Claude Code') },
          { head: 'State', cell: (source) => <Health source={source} /> },
          { head: 'Files', cell: ({ files }) => formatCount(files), isFigure: true },
          { head: 'Bad lines skipped', cell: ({ badLines }) => formatCount(badLines), isFigure: true },
          { head: 'Actions', cell: remove, isAction: true },
        ]}
      />
      {badFiles.map(({ path, badLines }) => (
        <p key={path} className="hint wraps">
          {plural(badLines, 'line')} skipped in {path}
        </p>
      ))}
    </Card>
  )
}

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
