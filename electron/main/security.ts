import { readFile } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { app, ipcMain, protocol, session } from 'electron'
import type { Reply } from '../../shared/contract/calls.ts'
import { CONTENT_SECURITY_POLICY } from '../../shared/contract/route.ts'

export const APP_ORIGIN = 'app://effortscope'

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.woff2': 'font/woff2',
  '.svg': 'image/svg+xml',
}
/** The page, or a file directly in `assets`: there is no way to spell a path outside them. */
const PAGE_FILE = /^\/(index\.html|assets\/\w[\w.-]*)$/

/** Call before the app is ready. */
export function lockDown(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'app', privileges: { standard: true, secure: true, codeCache: true } },
  ])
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

export function servePages(folder: string): void {
  session.defaultSession.protocol.handle('app', async ({ url }) => {
    const { host, pathname } = new URL(url)
    const body =
      host === 'effortscope' && PAGE_FILE.test(pathname)
        ? await readFile(join(folder, pathname)).catch(() => null)
        : null
    const headers = {
      'Content-Type': CONTENT_TYPES[extname(pathname)] ?? 'application/octet-stream',
      'Content-Security-Policy': CONTENT_SECURITY_POLICY,
    }
    return new Response(body, { status: body ? 200 : 404, headers })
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
