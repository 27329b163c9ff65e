import { Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import type { PreferenceKind } from '../../shared/contract/preferences.ts'
import { save } from '../state/preferences.ts'
import { attempt } from '../state/toasts.ts'

export const RemoveButton = ({
  kind,
  rowKey,
  label,
}: {
  kind: PreferenceKind
  rowKey: string
  label: string
}): ReactNode => (
  <button
    className="icon"
    aria-label={label}
    title={label}
    onClick={() => attempt(save({ kind, key: rowKey, value: null }, 'Removed'))}
  >
    <Trash2 />
  </button>
)
