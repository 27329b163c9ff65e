import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { app } from 'electron'
import { autostartEntry, autostartFile } from './autostart.ts'

/** Reads the setting, after changing it if `on` is given. Electron has no such setting on Linux. */
export function startAtLogin(dataDir: string, on: boolean | undefined): boolean {
  const args = [...(app.isPackaged ? [] : [app.getAppPath()]), `--data-dir=${dataDir}`, '--hidden']
  if (process.platform !== 'linux') {
    const item = { args: args.map((arg) => `"${arg}"`) }
    if (on !== undefined) app.setLoginItemSettings({ ...item, openAtLogin: on })
    return app.getLoginItemSettings(item).openAtLogin
  }
  const file = autostartFile()
  if (on === false) rmSync(file, { force: true })
  if (on) {
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, autostartEntry([process.env.APPIMAGE ?? process.execPath, ...args]))
  }
  return existsSync(file)
}
