import type { ReactNode } from 'react'
import type { EngineStatus, SourceHealth } from '../../../shared/contract/setup.ts'
import { formatCount, plural } from '../../../shared/format.ts'
import { AddSource } from '../../components/add-source.tsx'
import { Pill } from '../../components/badges.tsx'
import { Card } from '../../components/card.tsx'
import { Notice } from '../../components/notice.tsx'
import { RemoveButton } from '../../components/remove-button.tsx'
import { Table } from '../../components/table.tsx'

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
