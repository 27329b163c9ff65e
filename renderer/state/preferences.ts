import type { PreferenceEdit, Preferences } from '../../shared/contract/preferences.ts'
import { call, useCall } from '../engine/calls.ts'
import { attempt, dismissToast, toast, toastStore } from './toasts.ts'

const undoStack: PreferenceEdit[] = []

export const usePreferences = (): Preferences => useCall('preferences', {}).data ?? {}

export async function undo(edit = undoStack.at(-1)): Promise<void> {
  if (!edit || !undoStack.includes(edit)) return
  undoStack.splice(undoStack.indexOf(edit), 1)
  for (const { id, action } of toastStore.get()) if (action?.label === 'Undo') dismissToast(id)
  await call('setPreference', edit)
  toast({ text: 'Undone' })
}

/** Stores one of the user's own rows, and offers to undo it. */
export async function save(edit: PreferenceEdit, done: string): Promise<void> {
  const inverse = await call('setPreference', edit)
  undoStack.push(inverse)
  toast({ text: done, action: { label: 'Undo', run: () => attempt(undo(inverse)) } })
}
