import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { app, BrowserWindow, nativeImage, nativeTheme, screen, type Rectangle } from 'electron'
import icon from '../../resources/icons/window.png?inline'
import type { PageEvent } from '../../shared/contract/bridge.ts'
import { readJson } from '../engine/ingest/small-files.ts'
import { asCount } from '../engine/sources/values.ts'
import { APP_ORIGIN } from './protocol.ts'

const SMALLEST = { minWidth: 860, minHeight: 560 }
const placeFile = (): string => join(app.getPath('userData'), 'window.json')

/** The last size, and the last position if it is still on a screen. */
function rememberedPlace(): Partial<Rectangle> & { isMaximized: boolean } {
  const saved = readJson(placeFile())
  const size = {
    width: asCount(saved.width) || 1280,
    height: asCount(saved.height) || 800,
    isMaximized: saved.isMaximized === true,
  }
  const [x, y] = [Number(saved.x), Number(saved.y)]
  const isVisible = screen
    .getAllDisplays()
    .some(
      ({ workArea: area }) =>
        x >= area.x - 20 && y >= area.y - 20 && x < area.x + area.width - 100 && y < area.y + area.height - 100,
    )
  return isVisible ? { ...size, x, y } : size
}

/** The dashboard's one window. Closing it frees its memory; the engine and the tray go on. */
export class Dashboard {
  window: BrowserWindow | undefined
  private readonly outDir: string

  constructor(outDir: string) {
    this.outDir = outDir
  }

  send(event: PageEvent): void {
    this.window?.webContents.send('event', event)
  }

  show(route = ''): void {
    if (!this.window) return this.create(route)
    if (route) this.send({ type: 'navigate', route })
    if (this.window.isMinimized()) this.window.restore()
    return this.window.show()
  }

  private create(route: string): void {
    const { isMaximized, ...bounds } = rememberedPlace()
    const window = (this.window = new BrowserWindow({
      ...bounds,
      ...SMALLEST,
      title: 'Effortscope',
      icon: nativeImage.createFromDataURL(icon),
      autoHideMenuBar: true,
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#101114' : '#f6f7f9',
      webPreferences: {
        preload: join(this.outDir, 'preload', 'preload.cjs'),
        sandbox: true,
        contextIsolation: true,
        spellcheck: false,
      },
    }))
    if (isMaximized) window.maximize()
    window.on('close', () => {
      this.window = undefined
      try {
        writeFileSync(placeFile(), JSON.stringify({ ...window.getNormalBounds(), isMaximized: window.isMaximized() }))
      } catch {
        // A full disk must not keep the window open.
      }
    })
    window.on('app-command', (_event, command) => {
      if (command.startsWith('browser-'))
        this.send({ type: 'command', command: command === 'browser-backward' ? 'back' : 'forward' })
    })
    window.webContents.on(
      'render-process-gone',
      (_event, { reason }) => reason !== 'clean-exit' && reason !== 'launch-failed' && window.reload(),
    )
    void window.loadURL(`${APP_ORIGIN}/index.html${route && `#${route}`}`)
  }
}
