import type { MenuCommand } from '../../shared/contract/bridge.ts'
import { bridge, isDesktop } from '../engine/bridge.ts'
import { queryClient, refresh } from '../engine/calls.ts'
import { takeDrop, takeScreen } from '../state/pasted-screen.ts'
import { undo } from '../state/preferences.ts'
import { openDialog, openRoute } from '../state/route.ts'
import { attempt, toast } from '../state/toasts.ts'

const COMMANDS: Record<MenuCommand, () => void> = {
  search: () => openDialog('search'),
  export: () => openDialog('export'),
  back: () => history.back(),
  forward: () => history.forward(),
}

const isTyping = ({ target }: Event): boolean =>
  target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement

/** Wires the engine's events, the keyboard, and anything pasted or dropped on the window. */
export function listen(): void {
  bridge.subscribe((event) => {
    if (event.type === 'changed') void refresh()
    else if (event.type === 'progress')
      void queryClient.invalidateQueries({ queryKey: ['status'] }, { cancelRefetch: false })
    else if (event.type === 'navigate') openRoute(event.route)
    else if (event.type === 'command') COMMANDS[event.command]()
    else toast({ text: event.alert.title, action: { label: 'Show', run: () => openRoute(event.alert.route) } })
  })
  addEventListener('keydown', (event) => {
    if (!(event.metaKey || event.ctrlKey) || event.shiftKey) return
    if (event.key === 'z' && !isTyping(event)) attempt(undo())
    if (event.key !== 'k' && (event.key !== 'e' || !isDesktop)) return
    event.preventDefault()
    COMMANDS[event.key === 'k' ? 'search' : 'export']()
  })
  addEventListener('paste', (event) => isTyping(event) || takeScreen(event.clipboardData?.getData('text')))
  addEventListener('dragover', (event) => event.preventDefault())
  addEventListener('drop', (event) => {
    event.preventDefault()
    attempt(takeDrop(event))
  })
}
