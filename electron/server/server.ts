import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import sirv from 'sirv'
import { CONTENT_SECURITY_POLICY } from '../../shared/contract/security-policy.ts'
import { UserError } from '../../shared/errors.ts'
import { LIMITS } from '../../shared/limits.ts'
import { codeOf } from '../engine/failures.ts'
import { Service } from '../engine/service.ts'
import type { WorkspaceOptions } from '../engine/workspace.ts'

interface RunningServer {
  origin: string
  token: string
  /** Opens the engine ahead of the first call. That holds up the process, so start the browser first. */
  warmUp(): void
  stop(): Promise<void>
}

const HEADERS = new Map([
  ['Content-Security-Policy', CONTENT_SECURITY_POLICY],
  ['X-Content-Type-Options', 'nosniff'],
  ['Referrer-Policy', 'no-referrer'],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
  ['Cache-Control', 'no-store'],
])

/** Any port, since an SSH tunnel or a container may map it to another. A rebound DNS name never passes. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/

function send(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body))
}

const refuse = (response: ServerResponse, status: number, message: string): void =>
  send(response.setHeader('Connection', 'close'), status, { ok: false, message })

function hasToken({ headers }: IncomingMessage, token: string): boolean {
  const [given, wanted] = [Buffer.from(headers.authorization ?? ''), Buffer.from(`Bearer ${token}`)]
  return given.length === wanted.length && timingSafeEqual(given, wanted)
}

/** The dashboard for a browser. The page's own files are public; every figure needs the token. */
export async function startServer(options: WorkspaceOptions, port: number): Promise<RunningServer> {
  const token = randomBytes(24).toString('base64url')
  const listeners = new Set<ServerResponse>()
  const pages = sirv(join(options.outDir, 'renderer'))
  let service: Service | undefined
  const openService = (): Service =>
    (service ??= new Service(options, (event) => {
      for (const listener of listeners) listener.write(`${JSON.stringify(event)}\n`)
    }))

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { host = '', origin, 'content-length': length } = request.headers
    response.setHeaders(HEADERS)
    if (!LOOPBACK_HOST.test(host) || (origin !== undefined && origin !== `http://${host}`))
      return refuse(response, 403, 'Effortscope answers only its own page, on this machine.')
    const name = /^\/api\/(\w+)$/.exec(request.url ?? '')?.[1]
    if (!name) return pages(request, response)
    if (!hasToken(request, token))
      return refuse(
        response,
        401,
        'This address lacks the key. Open the whole address that "effortscope serve" printed.',
      )
    if (name === 'events') {
      listeners.add(response.on('close', () => listeners.delete(response)))
      return response.writeHead(200, { 'Content-Type': 'application/x-ndjson' }).flushHeaders()
    }
    if (request.method !== 'POST' || length === undefined)
      return refuse(response, 400, 'A call is a POST with a length.')
    if (Number(length) > LIMITS.requestBytes)
      return refuse(response, 413, `That request is larger than ${LIMITS.requestBytes / 1024 / 1024} MB.`)
    return send(response, 200, await openService().call(name, await json(request)))
  }

  const server = createServer(
    (request, response) =>
      void handle(request, response).catch(() => refuse(response, 400, 'That request could not be read.')),
  )
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    throw new UserError(
      `Port ${port} ${codeOf(error) === 'EADDRINUSE' ? 'is in use' : 'cannot be used'}. Choose another with --port.`,
    )
  })
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token,
    warmUp: openService,
    async stop() {
      server.close().closeAllConnections()
      await service?.stop()
    },
  }
}
