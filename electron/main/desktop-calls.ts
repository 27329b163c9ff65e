import { BrowserWindow, clipboard, dialog, session } from 'electron'
import {
  desktopSchemas,
  type DesktopCall,
  type DesktopInput,
  type DesktopResults,
} from '../../shared/contract/bridge.ts'
import type { Reply } from '../../shared/contract/calls.ts'
import { readInput } from '../../shared/contract/validate.ts'
import { explain } from '../engine/failures.ts'
import { replaceFile } from '../engine/user-files/edits.ts'
import type { EngineProcess } from './engine-process.ts'
import { startAtLogin } from './start-at-login.ts'

interface Desktop {
  engine: EngineProcess
  window: BrowserWindow
  dataDir: string
}

/** Prints in a hidden window with no scripts. The report is served from memory, since a data address has a size limit. */
async function toPdf(html: string): Promise<Buffer> {
  const printing = session.fromPartition(`print-${crypto.randomUUID()}`)
  printing.protocol.handle('app', () => new Response(html, { headers: { 'Content-Type': 'text/html' } }))
  const page = new BrowserWindow({
    show: false,
    webPreferences: { session: printing, sandbox: true, javascript: false, spellcheck: false },
  })
  try {
    await page.loadURL('app://report/')
    return await page.webContents.printToPDF({ pageSize: 'A4', printBackground: true })
  } finally {
    page.destroy()
    printing.protocol.unhandle('app')
  }
}

async function pickPath({ window }: Desktop, { kind, name }: DesktopInput<'pickPath'>): Promise<string | null> {
  if (kind === 'new-file') return (await dialog.showSaveDialog(window, { defaultPath: name })).filePath || null
  const { filePaths } = await dialog.showOpenDialog(window, {
    properties: [kind === 'folder' ? 'openDirectory' : 'openFile', 'showHiddenFiles'],
  })
  return filePaths[0] ?? null
}

const HANDLERS: { [N in DesktopCall]: (desktop: Desktop, input: DesktopInput<N>) => Promise<DesktopResults[N]> } = {
  pickPath,
  async saveReport(desktop, { query, format, redact }) {
    const { text, fileName } = await desktop.engine.call('report', {
      query,
      format: format === 'pdf' ? 'html' : format,
      redact,
    })
    const path = await pickPath(desktop, { kind: 'new-file', name: fileName.replace(/\w+$/, format) })
    if (!path) return null
    const { file } = await desktop.engine.call('reportFile', { file: path })
    replaceFile(file, format === 'pdf' ? await toPdf(text) : text)
    return path
  },
  async copy(_, { text }) {
    await clipboard.writeText(text)
    return null
  },
  startAtLogin: async ({ dataDir }, { on }) => startAtLogin(dataDir, on),
}

export async function answerDesktop(desktop: Desktop, name: string, raw: unknown): Promise<Reply<unknown>> {
  try {
    const input = readInput(desktopSchemas, name, raw)
    return { ok: true, value: await HANDLERS[name as DesktopCall](desktop, input as never) }
  } catch (error) {
    return { ok: false, message: explain(error) }
  }
}
