import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { _electron, chromium } from '@playwright/test'
import { findChromium, findElectron, ROOT_FLAGS } from './runtimes.ts'
import { BIN, ROOT } from './scratch.ts'

const QUIET_BROWSER = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
]

export async function openWindow(scratch, args = []) {
  const app = await _electron.launch({
    executablePath: findElectron(),
    args: [ROOT, ...ROOT_FLAGS, ...args],
    env: scratch.env,
    colorScheme: null,
  })
  const page = await app.firstWindow()
  const resize = (width, height) =>
    app.evaluate(({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(...size), [width, height])
  return { app, page, resize, close: () => app.close() }
}

export async function startServer(scratch, args = []) {
  const server = spawn(process.execPath, [BIN, 'serve', '--no-browser', '--json', ...args], {
    env: scratch.env,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const [line] = await once(createInterface(server.stdout), 'line')
  const stop = async () => server.kill() && (await once(server, 'exit'))
  return { server, url: JSON.parse(line).url, stop }
}

export async function openBrowser(scratch, args = []) {
  const { server, url, stop } = await startServer(scratch, args)
  const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET_BROWSER, env: scratch.env })
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    timezoneId: scratch.env.TZ,
    locale: 'en-US',
    permissions: ['clipboard-read', 'clipboard-write'],
  })
  const page = await context.newPage()
  await page.goto(url)
  return {
    server,
    page,
    resize: (width, height) => page.setViewportSize({ width, height }),
    close: () => browser.close().then(stop),
  }
}

/** Goes to a page by its address, and waits until nothing on it is still loading. */
export async function visit(page, route) {
  await page.locator('.sidebar').waitFor()
  await page.evaluate((hash) => (location.hash = hash), route)
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))))
  await page.waitForFunction(
    () => document.querySelector('.page > :not(.notice), .page > .bad') && !document.querySelector('.loading'),
  )
}
