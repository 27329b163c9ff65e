import { rmSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { PAGES, routeFor } from '../../shared/contract/route.ts'
import { HELPER_ROLES } from '../../shared/contract/work.ts'
import { openBrowser, openWindow } from '../support/hosts.ts'
import { Session } from '../support/logs.ts'
import { median, ms, percentile, report } from './measure.ts'

const FIRST_CHART = '.chart .bars'
const LONG = { timeout: 600_000 }
const PASSES = 5
/** A page that has not changed for this long is done. */
const QUIET_MS = 800
const SLOW_FRAME_MS = 50

/** The time between frames, for as long as `selector` matches nothing. */
const frameGapsUntil = (page, selector) =>
  page.evaluate(async (awaited) => {
    const gaps = []
    while (!document.querySelector(awaited)) {
      const startedAt = performance.now()
      await new Promise(requestAnimationFrame)
      gaps.push(performance.now() - startedAt)
    }
    return gaps
  }, selector)

const reportGaps = (name, gaps, ...more) =>
  report(
    name,
    `${ms(Math.max(...gaps))} at most between frames`,
    `${gaps.filter((gap) => gap > SLOW_FRAME_MS).length} of ${gaps.length} over ${ms(SLOW_FRAME_MS)}`,
    ...more,
  )

async function launch(open, scratch, name) {
  const startedAt = performance.now()
  const host = await open(scratch)
  await host.page.locator('.sidebar').waitFor(LONG)
  const gaps = frameGapsUntil(host.page, '.activity.live')
  await host.page.waitForFunction((chart) => document.querySelector(chart), FIRST_CHART, LONG)
  report(name, ms(performance.now() - startedAt))
  if ((await gaps).length > 0) reportGaps('  While the logs are read', await gaps)
  return host
}

/** From a change of address to the end of the frame that shows the last change that it made on the page. */
const timeRoute = (page, route) =>
  page.evaluate(
    async ([hash, quietMs]) => {
      const startedAt = performance.now()
      let shownAt = startedAt
      const { port1, port2 } = new MessageChannel()
      port1.onmessage = () => (shownAt = performance.now())
      const observer = new MutationObserver(() => requestAnimationFrame(() => port2.postMessage(null)))
      observer.observe(document.body, { childList: true, subtree: true, characterData: true, attributes: true })
      location.hash = hash
      do await new Promise((resolve) => setTimeout(resolve, quietMs / 4))
      while (performance.now() - shownAt < quietMs || document.querySelector('.loading'))
      observer.disconnect()
      return shownAt - startedAt
    },
    [route, QUIET_MS],
  )

const someHelpers = (page) =>
  page.evaluate(async (limit) => {
    const input = { query: {}, limit }
    const headers = { Authorization: `Bearer ${localStorage.token}` }
    const reply = await (window.effortscope?.call('helpers', input) ??
      fetch('/api/helpers', { method: 'POST', headers, body: JSON.stringify(input) }).then((response) =>
        response.json(),
      ))
    return reply.value.helpers
  }, PASSES)

async function timePages(page, helpers) {
  const times = new Map()
  // Each visit has a period of its own that takes in everything, so no filtered answer comes from the page's cache.
  // Plan, Policy and Settings take no filter: only their first visit waits for the engine.
  let year = 2100
  const anew = (path, filters = {}) => routeFor(path, { ...filters, until: `${(year += 1)}-01` })
  for (let pass = 0; pass < PASSES; pass += 1) {
    const { project, key } = helpers[pass] ?? {}
    const oneProject = anew('/', { project })
    const routes = [
      ...PAGES.map(({ path, title }) => [title, anew(path)]).reverse(),
      ['Overview, last 30 days', anew('/', { since: '30d' })],
      // A filter's first use is its slowest, so each pass takes another.
      ['Overview, one role', anew('/', { role: HELPER_ROLES[pass] })],
      ...(key
        ? [
            ['Overview, one project', oneProject],
            ['A helper opened', `${oneProject}&helper=${encodeURIComponent(key)}`],
          ]
        : []),
    ]
    for (const [name, route] of routes) times.set(name, [...(times.get(name) ?? []), await timeRoute(page, route)])
  }
  for (const [name, taken] of times) report(`  ${name}`, ms(median(taken)), `first ${ms(taken[0])}`)
}

/** Three rows a frame, which is a fast flick kept up for ten seconds, or to the end of the list. */
async function timeScrolling(page) {
  await timeRoute(page, '/helpers')
  const gaps = await page.locator('.helper-rows').evaluate(async (list) => {
    const taken = []
    const isAtEnd = () => list.querySelector(`[aria-rowindex="${list.querySelector('table').ariaRowCount}"]`)
    do {
      const startedAt = performance.now()
      list.scrollTop += 100
      await new Promise(requestAnimationFrame)
      taken.push(performance.now() - startedAt)
    } while (taken.length < 600 && !isAtEnd())
    return taken
  })
  const reached = await page.locator('[aria-rowindex]').last().getAttribute('aria-rowindex')
  reportGaps('  Scrolling the helpers', gaps, `median ${ms(median(gaps))}`, `to row ${reached}`)
}

async function timeAppends(page, session) {
  await timeRoute(page, '/')
  const times = []
  for (let count = 0; count < 30; count += 1) {
    await page.evaluate(() => {
      const figure = document.querySelector('[aria-label="API-equivalent cost"] .stat-value')
      window.shownAt = new Promise((resolve) =>
        new MutationObserver(() => requestAnimationFrame(() => resolve(Date.now()))).observe(figure, {
          childList: true,
          subtree: true,
          characterData: true,
        }),
      )
    })
    const appendedAt = Date.now()
    session.reply()
    times.push((await page.evaluate(() => window.shownAt)) - appendedAt)
    await sleep(500)
  }
  report(
    '  A line appended, to the screen',
    `${ms(percentile(times, 0.95))} at the 95th percentile`,
    `median ${ms(median(times))}`,
  )
}

async function timeIdle(app, seconds) {
  const sample = () =>
    app.evaluate(({ app: own }) =>
      own
        .getAppMetrics()
        .reduce(
          ([cpu, kb], metric) => [cpu + metric.cpu.cumulativeCPUUsage, kb + metric.memory.workingSetSize],
          [0, 0],
        ),
    )
  await sleep(20_000)
  const before = await sample()
  await sleep(seconds * 1000)
  const after = await sample()
  report(
    `  Idle for ${seconds} s, all processes`,
    `${(((after[0] - before[0]) / seconds) * 100).toFixed(2)}% of a core`,
    `${Math.round(before[1] / 1024)} MB, then ${Math.round(after[1] / 1024)} MB`,
  )
}

export async function timeDashboard(scratch, hostName, idleSeconds) {
  const open = hostName === 'window' ? openWindow : openBrowser
  // New lines go to a second Claude folder, so the folder that is measured is never written to.
  const session = new Session(scratch)
  session.reply()
  scratch.env.CLAUDE_CONFIG_DIR += `,${scratch.claudeDir}`
  rmSync(scratch.dataDir, { recursive: true, force: true })
  await (await launch(open, scratch, `First launch to first chart, ${hostName}`)).close()
  const host = await launch(open, scratch, `Launch to first chart, ${hostName}`)
  await sleep(4000)
  const helpers = await someHelpers(host.page)
  await timePages(host.page, helpers)
  if (helpers.length > 0) await timeScrolling(host.page)
  await timeAppends(host.page, session)
  if (host.app && idleSeconds > 0) await timeIdle(host.app, idleSeconds)
  await host.close()
}
