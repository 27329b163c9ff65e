import type { ReactNode } from 'react'
import type { PreferenceKind, PreferenceValue } from '../../../shared/contract/preferences.ts'
import { formatPercent, formatTime, plural } from '../../../shared/format.ts'
import { Card } from '../../components/card.tsx'
import { RemoveButton } from '../../components/remove-button.tsx'
import { Table } from '../../components/table.tsx'
import { usePreferences } from '../../state/preferences.ts'
import { hrefTo, NO_FILTERS } from '../../state/route.ts'

const REGROUP_WORDS = { move: 'A round was moved', split: 'A stage was split', merge: 'Two stages were merged' }

interface Row {
  kind: PreferenceKind
  key: string
  text: string
  /** A round of the stage that shows the correction. */
  round?: string
}

export function Corrections(): ReactNode {
  const preferences = usePreferences()
  const rowsOf = <K extends PreferenceKind>(
    kind: K,
    describe: (value: PreferenceValue<K>, key: string) => { text: string; round?: string },
  ): Row[] =>
    ((preferences[kind] ?? []) as [string, PreferenceValue<K>][]).map(([key, value]) => ({
      kind,
      key,
      ...describe(value, key),
    }))
  const rows = [
    ...rowsOf('role', (role, round) => ({
      text: `A role was set to ${role}`,
      round: role === 'build' || role === 'verify' ? round : undefined,
    })),
    ...rowsOf('verdict', (verdict, round) => ({ text: `A verdict was set to ${verdict}`, round })),
    ...rowsOf('stageName', (name, round) => ({ text: `A stage was named ${name}`, round })),
    ...rowsOf('superseded', (_, round) => ({ text: 'A stage was marked as superseded', round })),
    ...rowsOf('regroup', ({ action, round }) => ({ text: REGROUP_WORDS[action], round })),
    ...rowsOf('typedReading', ({ usedPercent, at }) => ({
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
