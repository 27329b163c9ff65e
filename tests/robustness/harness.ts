import { readdirSync, readFileSync, statSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { Service } from '../../electron/engine/service.ts'
import { allSessions, familyOf, loadThreads } from '../../electron/engine/store/read-facts.ts'
import { openEngine } from '../support/engine.ts'
import { Session } from '../support/logs.ts'
import { OUT_DIR, Scratch } from '../support/scratch.ts'

export const sized = (quick, full) => (process.env.EFFORTSCOPE_FULL_SIZE === '1' ? full : quick)

/** Gives up before the follower's timed check, so only the watcher can have brought the answer. */
export const eventually = (read) => expect.poll(read, { timeout: 12_000, interval: 25 })

export const databaseOf = (scratch) => join(scratch.dataDir, 'effortscope.db')
export const totalsOf = async (call, query = {}) => (await call('usage', { by: 'day', query })).totals
export const requestsOf = async (call, query = {}) => (await totalsOf(call, query)).requests

export const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile())
    .sort()

export const filesHolding = (folder, text) => filesUnder(folder).filter((path) => readFileSync(path).includes(text))

export function backdate(folder, day) {
  for (const path of filesUnder(folder)) utimesSync(path, new Date(day), new Date(day))
}

/** Every fact, without the row numbers that depend on the order of reading. */
export function factsOf(db) {
  const sorted = (list) => list.map((item) => JSON.stringify(item)).sort()
  return allSessions(db)
    .sort()
    .map((sessionId) => {
      const family = familyOf(db, sessionId)
      const threads = loadThreads(db, family)
        .filter((thread) => thread.sessionId === sessionId)
        .map(({ requests, copies: _copies, events, ...rest }) => ({
          ...rest,
          requests: sorted(requests),
          events: sorted(events),
        }))
      return { family, threads: threads.sort((a, b) => a.agentId.localeCompare(b.agentId)) }
    })
}

export const answersOf = async (call) => ({
  usage: await call('usage', { by: 'session' }),
  helpers: await call('helpers'),
  rounds: await call('rounds'),
})

/** A live engine, once its first pass is over. `call` does not catch up. */
export async function startService(scratch, options = {}) {
  const events = []
  const service = new Service(
    { dataDir: scratch.dataDir, outDir: OUT_DIR, claudeDirs: [scratch.claudeDir], ...options },
    (event) => events.push(event),
  )
  onTestFinished(() => service.stop())
  const call = async (name, input = {}) => {
    const reply = await service.call(name, { query: {}, ...input })
    if (!reply.ok) throw new Error(reply.message)
    return reply.value
  }
  await eventually(async () => (await call('status')).caughtUp).toBe(true)
  return { service, call, events }
}

export const STACK_TRACE = /\n\s+at /

export function twoReplies() {
  const scratch = new Scratch()
  const session = new Session(scratch, { at: '2026-12-01' })
  session.reply()
  session.reply()
  return { scratch, session, ...openEngine(scratch) }
}
