import { readFile } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { protocol, session } from 'electron'
import { CONTENT_SECURITY_POLICY } from '../../shared/contract/security-policy.ts'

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
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'app', privileges: { standard: true, secure: true, codeCache: true } },
  ])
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
