import { rmSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { PAGES } from '../../shared/contract/route.ts'
import { openBrowser, openWindow } from '../support/hosts.ts'
import { Session } from '../support/logs.ts'
import { median, ms, percentile, report } from './measure.ts'

const FIRST_CHART = '.chart .bars'
const LONG = { timeout: 600_000 }

async function launch(open, scratch, name) {
  const startedAt = performance.now()
  const host = await open(scratch)
  await host.page.waitForFunction((chart) => document.querySelector(chart), FIRST_CHART, LONG)
  report(name, ms(performance.now() - startedAt))
  await host.page.locator('.activity.live').waitFor(LONG)
  await sleep(4000)
  return host
}

/** From a change of address to the last change that it made on the page. */
const timeRoute = (page, route) =>
  page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        const startedAt = performance.now()
        let lastChangeAt = startedAt
        const observer = new MutationObserver(() => (lastChangeAt = performance.now()))
        observer.observe(document.body, { childList: true, subtree: true, characterData: true })
        location.hash = hash
        setTimeout(() => resolve(observer.disconnect() ?? lastChangeAt - startedAt), 900)
      }),
    route,
  )

async function timePages(page) {
  const { project, key } = await page.evaluate(async () => {
    const ask = (name, input) =>
      window.effortscope?.call(name, input) ??
      fetch(`/api/${name}`, {
        method: 'POST',
        headers: { Authorization: `Bearer ${localStorage.token}` },
        body: JSON.stringify(input),
      }).then((reply) => reply.json())
    return (await ask('helpers', { query: {}, limit: 1 })).value.helpers[0] ?? {}
  })
  // Each pass has a period of its own that takes in everything, so no answer comes from the page's cache.
  const routes = (until) => [
    ...PAGES.map(({ path, title }) => [title, `${path}?${until}`]).reverse(),
    ['Overview, last 30 days', `/?since=30d&${until}`],
    ...(key
      ? [
          ['Overview, one project', `/?project=${encodeURIComponent(project)}&${until}`],
          ['A helper opened', `/?project=${encodeURIComponent(project)}&${until}&helper=${encodeURIComponent(key)}`],
        ]
      : []),
  ]
  const times = new Map()
  for (const year of [2091, 2092, 2093]) {
    for (const [name, route] of routes(`until=${year}-01`))
      times.set(name, [...(times.get(name) ?? []), await timeRoute(page, route)])
  }
  for (const [name, taken] of times) report(`  ${name}`, ms(median(taken)), `first ${ms(taken[0])}`)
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
  if (hostName === 'window') {
    rmSync(scratch.dataDir, { recursive: true, force: true })
    await (await launch(open, scratch, 'First launch to first chart')).close()
  }
  const host = await launch(open, scratch, `Launch to first chart, ${hostName}`)
  await timePages(host.page)
  await timeAppends(host.page, session)
  if (host.app && idleSeconds > 0) await timeIdle(host.app, idleSeconds)
  await host.close()
}
