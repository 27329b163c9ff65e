import { useMutation } from '@tanstack/react-query'
import { useEffect, type ReactNode } from 'react'
import { MATCH_PROBLEMS } from '../../shared/contract/labels.ts'
import { EffortBadge, StatusBadge } from '../components/badges.tsx'
import { Modal } from '../components/modal.tsx'
import { Empty, Failure } from '../components/notice.tsx'
import { Table } from '../components/table.tsx'
import { call, useCall } from '../engine/calls.ts'
import { pastedStore } from '../state/pasted-screen.ts'
import { change, useFilters } from '../state/route.ts'
import { useStore } from '../state/store.ts'

/** Text that is being typed is read once it pauses. */
const PAUSE_MS = 150

export function TasksDialog({ onClose }: { onClose: () => void }): ReactNode {
  const query = useFilters()
  const text = useStore(pastedStore)
  const inbox = useCall('status', {}).data?.inbox
  const { mutate, reset, data, error } = useMutation({
    mutationFn: (screen: string) => call('tasks', { query, text: screen }),
  })
  useEffect(() => {
    const timer = setTimeout(() => (text.trim() ? mutate(text) : reset()), PAUSE_MS)
    return () => clearTimeout(timer)
  }, [text, mutate, reset])
  // The screen may hold prompts and commands, so it is not kept.
  useEffect(() => () => pastedStore.set(''), [])

  return (
    <Modal
      title="Check a /tasks screen"
      hint="/tasks shows the level that was configured, even when another one ran."
      kind="wide"
      onClose={onClose}
    >
      <textarea
        autoFocus
        aria-label="The /tasks screen"
        rows={data ? 6 : 12}
        placeholder="Type /tasks in Claude Code, copy the list, and paste it here."
        value={text}
        onChange={({ target }) => pastedStore.set(target.value)}
      />
      {error && <Failure message={error.message} />}
      {data?.rows.length === 0 && <Empty>That screen lists no helpers.</Empty>}
      {data && data.rows.length > 0 && (
        <Table
          label="Rows of the screen"
          rows={data.rows}
          onOpen={({ helper }) => helper && change({ dialog: undefined, helper: helper.key })}
          columns={[
            { head: 'Helper', cell: ({ description }) => description, isText: true },
            { head: 'Status', cell: ({ status }) => status },
            { head: 'Model', cell: ({ model }) => model },
            { head: 'Shown', cell: ({ shown, cutOff }) => (cutOff ? 'cut off' : <EffortBadge level={shown} />) },
            { head: 'Ran', cell: ({ ran }) => <EffortBadge level={ran} /> },
            {
              head: 'Audit',
              cell: ({ helper, match }) =>
                helper ? (
                  <StatusBadge effort={helper.effort} />
                ) : (
                  <span className="quiet">{MATCH_PROBLEMS[match]}</span>
                ),
            },
          ]}
        />
      )}
      <p className="hint">
        Only helper rows are kept. You can also drop a file on this window, or save screens in {inbox}.
      </p>
    </Modal>
  )
}
