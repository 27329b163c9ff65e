import { once } from 'node:events'
import { request } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { startServer } from '../../electron/server/server.ts'
import { LIMITS } from '../../shared/limits.ts'
import { Session } from '../support/logs.ts'
import { Scratch } from '../support/scratch.ts'
import { eventually } from './harness.ts'

const scratch = new Scratch()
const options = { dataDir: scratch.dataDir, outDir: join(scratch.home, 'out'), claudeDirs: [scratch.claudeDir] }
const session = new Session(scratch)
let server

beforeAll(async () => {
  scratch.write('out/renderer/index.html', 'The page')
  scratch.write('out/secret.txt', 'Outside')
  scratch.write('out/renderer-secret.txt', 'Outside')
  server = await startServer(options, 0)
})
afterAll(() => server.stop())

async function open(path, { headers = {}, body = undefined } = {}) {
  const all = Object.entries({ Authorization: `Bearer ${server.token}`, ...headers }).filter(([, value]) => value)
  const method = body === undefined ? 'GET' : 'POST'
  const sent = request(server.origin, { path, method, headers: Object.fromEntries(all), agent: false })
  return (await once(sent.end(body), 'response'))[0]
}

async function send(path, parts = {}) {
  const response = await open(path, parts)
  return [response.statusCode, await text(response)]
}

test('its own page gets files, answers and news', async () => {
  expect(await send('/', { headers: { Authorization: null } })).toEqual([200, 'The page'])
  const status = () => send('/api/status', { body: '{}', headers: { Origin: server.origin } })
  await eventually(status).toEqual([200, expect.stringContaining('"caughtUp":true')])
  const news = await open('/api/events')
  session.reply()
  expect(String((await once(news, 'data'))[0])).toContain('"type":')
  news.destroy()
})

test.each([
  ['no token', { Authorization: null }, 401],
  ['a wrong token', { Authorization: `Bearer ${'a'.repeat(32)}` }, 401],
  ['a foreign host', { Host: 'other.invalid' }, 403],
  ['a host that starts like loopback', { Host: '127.0.0.1.other.invalid' }, 403],
  ['a foreign origin', { Origin: 'http://other.invalid' }, 403],
  ["another port's origin", { Origin: 'http://127.0.0.1:1' }, 403],
  ["a sandboxed page's origin", { Origin: 'null' }, 403],
])('a call with %s is refused', async (_, headers, status) => {
  const refusal = [status, expect.stringContaining('"ok":false')]
  expect(await send('/api/status', { headers, body: '{}' })).toEqual(refusal)
  expect(await send('/api/events', { headers })).toEqual(refusal)
})

test.each([
  '/../secret.txt',
  '/%2e%2e/secret.txt',
  '/..%2fsecret.txt',
  '/..%5csecret.txt',
  '/../renderer-secret.txt',
  '/%',
  '/%00',
])('%s is not served', async (path) => expect(await send(path)).toEqual([404, '']))

test.each(['/constructor', '/__proto__', '/toString'])('%s is no file', async (path) => {
  expect(await send(path)).toEqual([404, ''])
})

test('a request past the limit is refused before its body is sent', async () => {
  const headers = { 'Content-Length': LIMITS.requestBytes + 1 }
  expect(await send('/api/tasks', { headers, body: '' })).toEqual([413, expect.stringContaining('8 MB')])
})

test.each([
  ['status', '{', 400, 'could not be read'],
  ['constructor', '{}', 200, 'no such call'],
  ['usage', '{"query":{},"by":"moon"}', 200, 'by'],
  ['tasks', JSON.stringify({ query: {}, text: 'x'.repeat(LIMITS.pastedBytes + 1) }), 200, '2 MB'],
])('a bad call to %s gets a message', async (name, body, status, words) => {
  const [code, reply] = await send(`/api/${name}`, { body })
  expect([code, JSON.parse(reply)]).toEqual([status, { ok: false, message: expect.stringContaining(words) }])
})

test('a port in use is named', async () => {
  const port = Number(new URL(server.origin).port)
  await expect(startServer(options, port)).rejects.toThrow(`Port ${port} is in use`)
})
