import { dirname, join } from 'node:path'
import { parseArgs } from 'node:util'
import { app, powerMonitor } from 'electron'
import { defaultDataDir, typedPath } from '../engine/locations.ts'
import type { WorkspaceOptions } from '../engine/workspace.ts'
import { EngineProcess } from './engine-process.ts'
import { setMenu } from './menu.ts'
import { answerPage, lockDown, servePages } from './security.ts'
import { Presence } from './tray.ts'
import { Dashboard } from './window.ts'

interface Launch {
  options: WorkspaceOptions
  route: string
  isHidden: boolean
}

/** Chromium's own switches arrive here too, so unknown ones are let through. */
function readLaunch(): Launch {
  const [text, list] = [{ type: 'string' }, { type: 'string', multiple: true }] as const
  const { values } = parseArgs({
    args: process.argv.slice(1),
    strict: false,
    options: { 'data-dir': text, route: text, 'claude-dir': list, 'worca-dir': list },
  })
  const paths = (given: unknown): string[] =>
    [given]
      .flat()
      .filter((path) => typeof path === 'string')
      .map(typedPath)
  return {
    options: {
      dataDir: paths(values['data-dir'])[0] ?? defaultDataDir(),
      outDir: dirname(__dirname),
      claudeDirs: paths(values['claude-dir']),
      worcaDirs: paths(values['worca-dir']),
      sample: values.demo === true,
    },
    route: typeof values.route === 'string' ? values.route : '',
    isHidden: values.hidden === true,
  }
}

function run({ options, route, isHidden }: Launch): void {
  const dashboard = new Dashboard(options.outDir)
  const engine = new EngineProcess(options, (event) => {
    if (event.type === 'alert') return presence.notify(event.alert)
    if (event.type === 'changed') presence.refreshSoon()
    return dashboard.send(event)
  })
  servePages(join(options.outDir, 'renderer'))
  answerPage('engine', (name, input) => engine.relay(name, input))
  answerPage('desktop', async (name, input) => {
    const { answerDesktop } = await import('./desktop-calls.ts')
    return JSON.stringify(
      await answerDesktop({ engine, window: dashboard.window!, dataDir: options.dataDir }, name, input),
    )
  })
  setMenu(dashboard)
  if (!isHidden && !(process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin))
    dashboard.show(route)
  const presence = new Presence(engine, dashboard)

  powerMonitor.on('resume', () => engine.wake())
  app.on('activate', () => dashboard.show())
  app.on('second-instance', (_event, _args, _folder, data) => {
    const second = data as Launch
    engine.use(second.options)
    dashboard.show(second.route)
  })
  // With this listener, closing the window leaves the app in the tray.
  app.on('window-all-closed', () => undefined)
  app.once('will-quit', (event) => {
    event.preventDefault()
    void engine.stop().then(() => app.exit(0))
  })
}

const launch = readLaunch()
// The lock on a single instance goes with this folder, so there is one instance for each database.
app.setPath('userData', join(launch.options.dataDir, 'window'))
app.setAppUserModelId('app.effortscope')
lockDown()
if (app.requestSingleInstanceLock(launch)) void app.whenReady().then(() => run(launch))
else app.exit(0)
