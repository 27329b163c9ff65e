import { z } from 'zod'
import type { CallName, EngineEvent, Input, Reply, Results } from './calls.ts'
import { REPORT_FORMATS } from './choices.ts'
import { querySchema, shortText } from './query.ts'

/** What only the desktop app can do. */
export const desktopSchemas = {
  pickPath: z.object({ kind: z.enum(['folder', 'file', 'new-file']), name: shortText.optional() }),
  saveReport: z.object({ query: querySchema, format: z.enum([...REPORT_FORMATS, 'pdf']), redact: z.boolean() }),
  copy: z.object({ text: z.string() }),
  startAtLogin: z.object({ on: z.boolean().optional() }),
}

export interface DesktopResults {
  /** Null when the user cancels. */
  pickPath: string | null
  saveReport: string | null
  copy: null
  startAtLogin: boolean
}

export type DesktopCall = keyof typeof desktopSchemas
export type DesktopInput<N extends DesktopCall> = z.infer<(typeof desktopSchemas)[N]>

export type MenuCommand = 'search' | 'export' | 'back' | 'forward'
export type PageEvent = EngineEvent | { type: 'navigate'; route: string } | { type: 'command'; command: MenuCommand }

/** All that a page can reach, in the window and in a browser. */
export interface Bridge {
  call<N extends CallName>(name: N, input: Input<N>): Promise<Reply<Results[N]>>
  subscribe(listener: (event: PageEvent) => void): () => void
  desktop?<N extends DesktopCall>(name: N, input: DesktopInput<N>): Promise<Reply<DesktopResults[N]>>
}
