import { contextBridge, ipcRenderer } from 'electron'
import type { Bridge, PageEvent } from '../../shared/contract/bridge.ts'

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke('engine', name, input),
  desktop: (name, input) => ipcRenderer.invoke('desktop', name, input),
  subscribe(listener) {
    const relay = (_: unknown, event: PageEvent): void => listener(event)
    ipcRenderer.on('event', relay)
    return () => void ipcRenderer.off('event', relay)
  },
}

contextBridge.exposeInMainWorld('effortscope', bridge)
