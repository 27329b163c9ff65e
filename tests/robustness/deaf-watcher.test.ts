import { EventEmitter } from 'node:events'
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { Workspace } from '../../electron/engine/workspace.ts'
import { Session } from '../support/logs.ts'
import { Scratch } from '../support/scratch.ts'
import { backdate, eventually, requestsOf, startService } from './harness.ts'

const watchers = vi.hoisted(() => [])
vi.mock('chokidar', () => ({
  watch: (paths, options) => {
    const watcher = Object.assign(new EventEmitter(), { options, close: vi.fn(), add: vi.fn(), getWatched: () => ({}) })
    watchers.push(watcher)
    return watcher
  },
}))
beforeEach(() => void watchers.splice(0))

test.each(['ENOSPC', 'EMFILE'])('a watcher that dies of %s gives way to polling, and says so', async (code) => {
  const scratch = new Scratch()
  const session = new Session(scratch)
  const { call } = await startService(scratch)
  watchers[0].emit('error', Object.assign(new Error(code), { code }))
  expect((await call('status')).problems).toEqual([expect.stringMatching(`${code}.*\\.claude.*polled`)])
  for (const watcher of watchers) expect(watcher.close).toHaveBeenCalled()
  for (const count of [1, 2]) {
    session.reply()
    await eventually(() => requestsOf(call)).toBe(count)
  }
})

test('dormant sessions take no watches, so they cannot use up the open files', async () => {
  const scratch = new Scratch()
  const dormant = new Session(scratch).helper({ report: 'Done.' })
  backdate(scratch.claudeDir, '2020-01-01')
  const recent = new Session(scratch).helper({ report: 'Done.' })
  await startService(scratch)
  expect([dormant.path, recent.path].map((path) => watchers[0].options.ignored(path))).toEqual([true, false])
})

test('waking reads what no event told of', async () => {
  const scratch = new Scratch()
  new Session(scratch).reply()
  const { call, service } = await startService(scratch)
  new Session(scratch).reply()
  expect(await requestsOf(call)).toBe(1)
  service.wake()
  await eventually(() => requestsOf(call)).toBe(2)
})

test('waking in the middle of a pass brings another pass', async () => {
  const scratch = new Scratch()
  new Session(scratch).reply()
  const { call, service } = await startService(scratch)
  const { catchUp } = Workspace.prototype
  const spy = vi.spyOn(Workspace.prototype, 'catchUp').mockImplementationOnce(async function (options) {
    const changed = await catchUp.call(this, options)
    new Session(scratch).reply()
    service.wake()
    await call('status')
    return changed
  })
  onTestFinished(() => spy.mockRestore())
  service.wake()
  await eventually(() => requestsOf(call)).toBe(2)
})
