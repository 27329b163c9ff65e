import { app, ipcMain } from 'electron'
import type { Reply } from '../../shared/contract/calls.ts'
import { APP_ORIGIN } from './protocol.ts'

/** Call before the app is ready. */
export function lockDown(): void {
  app.on('session-created', (created) => {
    // The spell checker would download its dictionaries.
    created.setSpellCheckerEnabled(false)
    created.setSpellCheckerLanguages([])
    created.setPermissionRequestHandler((_page, _permission, grant) => grant(false))
    created.setPermissionCheckHandler(() => false)
    created.webRequest.onBeforeRequest(
      { urls: ['*://*/*', 'ws://*/*', 'wss://*/*', 'file:///*'] },
      (_request, decide) => decide({ cancel: true }),
    )
  })
  app.on('web-contents-created', (_event, page) => {
    page.setWindowOpenHandler(() => ({ action: 'deny' }))
    page.on('will-navigate', (event) => event.preventDefault())
    page.on('will-attach-webview', (event) => event.preventDefault())
  })
}

/** The one door from a page to this process. Only our own top frame gets through. Replies are JSON text. */
export function answerPage(
  channel: 'engine' | 'desktop',
  answer: (name: string, input: unknown) => Promise<string>,
): void {
  ipcMain.handle(channel, ({ senderFrame }, name: unknown, input: unknown) => {
    const isOurs = senderFrame?.origin === APP_ORIGIN && senderFrame.parent === null
    return isOurs && typeof name === 'string'
      ? answer(name, input)
      : JSON.stringify({ ok: false, message: 'Effortscope answers only its own page.' } satisfies Reply<never>)
  })
}
