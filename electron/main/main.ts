import { join } from 'node:path'
import { app, powerMonitor } from 'electron'
import { EngineProcess } from './engine-process.ts'
import { readLaunch, type Launch } from './launch.ts'
import { setMenu } from './menu.ts'
import { notify } from './notify.ts'
import { registerScheme, servePages } from './protocol.ts'
import { answerPage, lockDown } from './security.ts'
import { TrayIcon } from './tray.ts'
import { Dashboard } from './window.ts'

function run({ options, route, isHidden }: Launch): void {
  const dashboard = new Dashboard(options.outDir)
  const engine = new EngineProcess(options, (event) => {
    if (event.type === 'alert') return notify(event.alert, dashboard)
    if (event.type === 'changed') tray.refreshSoon()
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
  const tray = new TrayIcon(engine, dashboard)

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
registerScheme()
lockDown()
if (app.requestSingleInstanceLock(launch)) void app.whenReady().then(() => run(launch))
else app.exit(0)
