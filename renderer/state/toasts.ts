import { messageOf } from '../../shared/errors.ts'
import { Store } from './store.ts'

interface Toast {
  text: string
  isError?: boolean
  action?: { label: string; run: () => void }
}

const SHOWN_MS = 7000
const MOST_SHOWN = 3

export const toastStore = new Store<(Toast & { id: number })[]>([])
let lastId = 0

export const dismissToast = (id: number): void => toastStore.set(toastStore.get().filter((one) => one.id !== id))

export function toast(message: Toast): void {
  const id = ++lastId
  toastStore.set([...toastStore.get(), { ...message, id }].slice(-MOST_SHOWN))
  if (!message.isError) setTimeout(() => dismissToast(id), SHOWN_MS)
}

/** For an action with no form of its own to show a failure in. */
export const attempt = (action: Promise<unknown>): void =>
  void action.catch((error: unknown) => toast({ text: messageOf(error), isError: true }))
