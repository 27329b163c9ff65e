import { existsSync, readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { ROOT } from './scratch.ts'

export const onPath = (name) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync)

/** Never downloads one. */
export function findElectron() {
  const folder = join(ROOT, 'node_modules', 'electron')
  const name = existsSync(join(folder, 'path.txt')) ? readFileSync(join(folder, 'path.txt'), 'utf8') : 'electron'
  return [join(process.env.ELECTRON_OVERRIDE_DIST_PATH ?? join(folder, 'dist'), name)].find(existsSync)
}

export const findChromium = () =>
  [
    process.env.CHROMIUM_PATH,
    ...['chromium', 'google-chrome', 'chromium-browser'].map(onPath),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    join(process.env.ProgramFiles ?? '', 'Google', 'Chrome', 'Application', 'chrome.exe'),
  ].find((path) => path && existsSync(path))

/** The command as it is where there is a display, under xvfb-run where there is none, and else null. */
export function withDisplay(command) {
  if (process.platform !== 'linux' || process.env.DISPLAY) return command
  return onPath('xvfb-run')
    ? ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1600x1200x24', ...command]
    : null
}

/** Chromium refuses to run as root with its sandbox on. */
export const ROOT_FLAGS = process.getuid?.() === 0 ? ['--no-sandbox'] : []
