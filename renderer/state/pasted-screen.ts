import { LIMITS } from '../../shared/limits.ts'
import { openDialog } from './route.ts'
import { Store } from './store.ts'

/** The text of a /tasks screen, for as long as its dialog is open. */
export const pastedStore = new Store('')

export function takeScreen(text: string | undefined): void {
  if (!text?.trim()) return
  pastedStore.set(text)
  openDialog('tasks')
}

export async function takeDrop({ dataTransfer }: DragEvent): Promise<void> {
  const file = dataTransfer?.files[0]
  if (file && file.size > LIMITS.pastedBytes)
    throw new Error(`${file.name} is larger than 2 MB, far more than a /tasks screen.`)
  takeScreen(file ? await file.text() : dataTransfer?.getData('text'))
}
