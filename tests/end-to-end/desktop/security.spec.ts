import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { PAGES } from '../../../shared/contract/route.ts'
import { OUT_DIR } from '../../support/scratch.ts'
import { expect, test, visit } from '../dashboard.ts'

test('the page is sandboxed and isolated, with one bridge and no permissions', async ({ open }) => {
  const { app, page } = await open(['--demo'])
  const preferences = await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  )
  expect(preferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webSecurity: true,
    webviewTag: false,
  })
  expect(page.url()).toMatch(/^app:\/\/effortscope\//)
  expect(await page.evaluate(() => [typeof require, typeof process, Object.keys(window.effortscope).sort()])).toEqual([
    'undefined',
    'undefined',
    ['call', 'desktop', 'subscribe'],
  ])
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied')
  expect(await page.evaluate(() => window.effortscope.call('constructor', {}))).toMatchObject({ ok: false })
  expect(await page.evaluate(() => window.effortscope.call('usage', { query: {}, by: 'day; DROP' }))).toMatchObject({
    ok: false,
  })
})

test('the page can run no inline script, and reach neither a server nor other files', async ({ open }) => {
  const hits = []
  const server = createServer((request, response) => response.end(String(hits.push(request.url)))).listen(
    0,
    '127.0.0.1',
  )
  await once(server, 'listening')
  const address = `http://127.0.0.1:${server.address().port}/`
  const { app, page } = await open(['--demo'])

  const outcome = await page.evaluate(async (url) => {
    document.head.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }))
    const statusOf = (target) =>
      fetch(target).then(
        ({ status }) => status,
        () => 'refused',
      )
    const results = { ran: window.ran, popup: window.open(url), fetched: await statusOf(url) }
    location.href = url
    return results
  }, address)
  expect(outcome).toEqual({ ran: undefined, popup: null, fetched: 'refused' })
  const statuses = await app.evaluate(
    ({ net }, urls) =>
      Promise.all(
        urls.map((url) =>
          net.fetch(url).then(
            ({ status }) => status,
            () => 'refused',
          ),
        ),
      ),
    ['app://effortscope/index.html', 'app://effortscope/assets/..%2F..%2Fmain%2Fmain.cjs', address],
  )
  expect(statuses).toEqual([200, 404, 'refused'])
  expect(
    await app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows().map(({ webContents }) => new URL(webContents.getURL()).host),
    ),
  ).toEqual(['effortscope'])
  expect(hits).toEqual([])
  server.close()
})

test('a page from anywhere else gets no answer, even with the bridge', async ({ open }) => {
  const { app } = await open(['--demo'])
  const reply = await app.evaluate(
    async ({ BrowserWindow }, preload) => {
      const stranger = new BrowserWindow({ show: false, webPreferences: { preload } })
      await stranger.loadURL('data:text/html,stranger')
      return stranger.webContents.executeJavaScript('window.effortscope.call("status", {})')
    },
    join(OUT_DIR, 'preload', 'preload.cjs'),
  )
  expect(reply).toEqual({ ok: false, message: 'Effortscope answers only its own page.' })
})

test('using every page, and typing, asks the network for nothing', async ({ scratch, open }) => {
  const log = join(scratch.root, 'net-log.json')
  const { page, close } = await open(['--demo', `--log-net-log=${log}`])
  for (const { path } of PAGES) await visit(page, path)
  await visit(page, '/?dialog=tasks')
  await page.getByRole('textbox').pressSequentially('mispeled wrds ')
  await close()
  const text = readFileSync(log, 'utf8')
  expect(text).toContain('"events"')
  expect(text.slice(text.indexOf('"events"')).match(/"(url|host)":"(?!app:|data:)[^"]*"/g)).toBeNull()
})
