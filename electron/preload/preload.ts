import { contextBridge, ipcRenderer } from 'electron'
import type { Bridge, PageEvent } from '../../shared/contract/bridge.ts'

type Ask = (name: string, input: unknown) => Promise<string>

const askOn =
  (channel: 'engine' | 'desktop'): Ask =>
  (name, input) =>
    ipcRenderer.invoke(channel, name, input)

const subscribe: Bridge['subscribe'] = (listener) => {
  const relay = (_: unknown, event: PageEvent): void => listener(event)
  ipcRenderer.on('event', relay)
  return () => void ipcRenderer.off('event', relay)
}

/** Runs in the page's own world, so that a reply is parsed there and not copied across object by object. */
function expose(askEngine: Ask, askDesktop: Ask, listen: Bridge['subscribe']): void {
  const bridge: Bridge = {
    call: (name, input) => askEngine(name, input).then(JSON.parse),
    desktop: (name, input) => askDesktop(name, input).then(JSON.parse),
    subscribe: listen,
  }
  Object.defineProperty(globalThis, 'effortscope', { value: Object.freeze(bridge) })
}

contextBridge.executeInMainWorld({ func: expose, args: [askOn('engine'), askOn('desktop'), subscribe] })
