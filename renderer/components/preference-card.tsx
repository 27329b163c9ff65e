import { Pencil } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { PreferenceEdit, PreferenceKind, PreferenceValue } from '../../shared/contract/preferences.ts'
import { save, usePreferences } from '../state/preferences.ts'
import { Card, type CardProps } from './card.tsx'
import { FormDialog, type Field, type Values } from './form-dialog.tsx'
import { RemoveButton } from './remove-button.tsx'
import { Table, type Column } from './table.tsx'

type Row<K extends PreferenceKind> = [key: string, value: PreferenceValue<K>]

interface Props<K extends PreferenceKind> extends Omit<CardProps, 'children' | 'actions'> {
  kind: K
  /** "price", as in "Add a price". */
  noun: string
  columns: Column<Row<K>>[]
  fields: (old?: Row<K>) => Field[]
  toRow: (values: Values, old?: Row<K>) => Row<K>
  isEditable?: boolean
  children?: ReactNode
}

/** A list of one kind of the user's own rows, with add, edit and remove. */
export function PreferenceCard<K extends PreferenceKind>({
  kind,
  noun,
  columns,
  fields,
  toRow,
  isEditable,
  children,
  ...card
}: Props<K>): ReactNode {
  const rows = (usePreferences()[kind] ?? []) as Row<K>[]
  const [editing, setEditing] = useState<{ old?: Row<K> }>()
  const submit = async (values: Values): Promise<void> => {
    const old = editing?.old
    const [key, value] = toRow(values, old)
    await save({ kind, key, value } as PreferenceEdit, 'Saved')
    if (old && old[0] !== key) await save({ kind, key: old[0], value: null }, `Replaced the old ${noun}`)
  }
  const actions: Column<Row<K>> = {
    head: 'Actions',
    isAction: true,
    cell: (row) => (
      <>
        {isEditable && (
          <button
            className="icon"
            aria-label={`Edit this ${noun}`}
            title="Edit"
            onClick={() => setEditing({ old: row })}
          >
            <Pencil />
          </button>
        )}
        <RemoveButton kind={kind} rowKey={row[0]} label={`Remove this ${noun}`} />
      </>
    ),
  }
  return (
    <Card {...card} actions={<button onClick={() => setEditing({})}>Add a {noun}</button>}>
      {children}
      {rows.length > 0 && <Table label={card.title} rows={rows} columns={[...columns, actions]} />}
      {editing && (
        <FormDialog
          title={`${editing.old ? 'Edit the' : 'Add a'} ${noun}`}
          fields={fields(editing.old)}
          onSubmit={submit}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Card>
  )
}
