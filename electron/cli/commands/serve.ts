import { InvalidArgumentError, Option } from 'commander'
import { routeFor } from '../../../shared/contract/route.ts'
import { readPeriod } from '../../../shared/period.ts'
import type { CommandSpec } from '../command.ts'
import type { Invocation } from '../invocation.ts'

interface ServeOptions {
  port?: number
  browser?: boolean
}

export const hasDisplay = (): boolean =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)

function readPort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('A port is a number up to 65535.')
  return Number(text)
}

export async function serveDashboard(invocation: Invocation<ServeOptions>): Promise<void> {
  const { port = 0, browser = true } = invocation.options
  readPeriod(invocation.query)
  const { startServer } = await import('../../server/server.ts')
  const server = await startServer(invocation.engineOptions, port)
  const stopped = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve))
  const url = `${server.origin}/#${routeFor('/', { ...invocation.query, token: server.token })}`
  await invocation.show({ url }, () => [
    `Effortscope is at ${url}\nThe address holds its key, so keep it to yourself. Ctrl+C stops it.`,
  ])
  // The address is printed, so a browser that will not start is no failure.
  if (browser && hasDisplay()) await (await import('open')).default(url).catch(() => undefined)
  server.warmUp()
  await stopped
  await server.stop()
}

export const serve: CommandSpec<ServeOptions> = {
  name: 'serve',
  summary: 'Open the dashboard in a browser, on this machine only',
  options: [
    new Option('--port <port>', 'by default, any free one').argParser(readPort),
    new Option('--no-browser', 'only print the address'),
  ],
  examples: ['serve', 'serve --port 7411 --no-browser'],
  run: serveDashboard,
}
