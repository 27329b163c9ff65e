import type { Bridge, PageEvent } from '../../shared/contract/bridge.ts'
import { takeParameter } from '../state/route.ts'

const RECONNECT_MS = 2000

/** The same contract over HTTP, for `effortscope serve`. */
function httpBridge(): Bridge {
  const headers = (): HeadersInit => {
    // The key arrives after `#`, which a browser never sends, and is taken out of the address at once.
    const token = takeParameter('token')
    if (token) localStorage.setItem('token', token)
    return { Authorization: `Bearer ${localStorage.getItem('token')}` }
  }

  async function readEvents(listener: (event: PageEvent) => void, signal: AbortSignal): Promise<void> {
    const response = await fetch('/api/events', { headers: headers(), signal })
    if (!response.ok) return
    listener({ type: 'changed' })
    const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader()
    let rest = ''
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const lines = (rest + part.value).split('\n')
      rest = lines.pop()!
      for (const line of lines) listener(JSON.parse(line) as PageEvent)
    }
  }

  return {
    call: (name, input) =>
      fetch(`/api/${name}`, { method: 'POST', headers: headers(), body: JSON.stringify(input) })
        .then((response) => response.json())
        .catch(() => ({
          ok: false,
          message:
            'The server does not answer. Start it again with "effortscope serve", and open the address that it prints.',
        })),
    subscribe(listener) {
      const stop = new AbortController()
      const connect = async (): Promise<void> => {
        await readEvents(listener, stop.signal).catch(() => undefined)
        if (stop.signal.aborted) return
        listener({ type: 'progress' })
        setTimeout(connect, RECONNECT_MS)
      }
      void connect()
      return () => stop.abort()
    },
  }
}

export const bridge: Bridge = (window as { effortscope?: Bridge }).effortscope ?? httpBridge()
export const isDesktop = bridge.desktop !== undefined
