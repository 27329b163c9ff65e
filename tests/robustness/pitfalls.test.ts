import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { run } from '../support/command-line.ts'
import { openEngine } from '../support/engine.ts'
import { Session } from '../support/logs.ts'
import { Scratch } from '../support/scratch.ts'
import { requestsOf, totalsOf } from './harness.ts'

// Faults reported against other tools that read the same logs. A request costs $0.024 unless it says otherwise.

function start(options = {}) {
  const scratch = new Scratch()
  return { scratch, session: new Session(scratch, { at: '2026-12-20', ...options }), ...openEngine(scratch) }
}

const unfinished = (output, content = []) => ({
  type: 'assistant',
  message: { id: 'msg_1', model: 'claude-opus-5-6', content, stop_reason: null, usage: { output_tokens: output } },
})
const costs = (usd) => expect.closeTo(usd, 6)
const rowsOf = async (call, by) =>
  Object.fromEntries((await call('usage', { by })).rows.map((row) => [row.key, row.requests]))

test('totals do not double when lines repeat a request', async () => {
  const { session, call } = start()
  session.reply('Again.', { id: session.reply() })
  expect(await totalsOf(call)).toMatchObject({ requests: 1, costUsd: costs(0.024) })
})

test('helper output is not too low when the full count comes in a later read', async () => {
  const { session, call } = start()
  const helper = session.helper()
  for (const output of [5, 5]) helper.line(unfinished(output))
  expect((await call('helpers')).helpers).toMatchObject([{ tokens: { output: 5 }, lowerBound: true }])
  helper.reply('Done.', { id: 'msg_1', usage: { output_tokens: 400 } })
  expect((await call('helpers')).helpers).toMatchObject([{ requests: 1, tokens: { output: 400 }, lowerBound: false }])
})

test('final usage that never arrives is a lower bound, with no estimate', async () => {
  const { session, call } = start()
  session
    .helper()
    .line(unfinished(1, [{ type: 'tool_use', id: 't', name: 'Write', input: { content: 'x'.repeat(4096) } }]))
  expect(await totalsOf(call)).toMatchObject({ tokens: { output: 1001 }, lowerBound: true })
})

test('main lines with no stop reason still count', async () => {
  const { session, call } = start()
  for (const output of [8, 8, 310]) session.line(unfinished(output))
  expect(await totalsOf(call)).toMatchObject({ requests: 1, tokens: { output: 310 } })
})

test('a side question does not recount its parent', async () => {
  const { session, call } = start()
  const id = session.reply('Done.', { requestId: 'req_1' })
  session.reply('Done.', { id, requestId: 'req_2', isSidechain: true, uuid: 'u' })
  session.helper().reply('Done.', { id, requestId: 'req_3' })
  expect(await rowsOf(call, 'role')).toEqual({ main: 2 })
})

test('helpers in subfolders are found, each with its own cost', async () => {
  const { session, call } = start()
  session.helper({ type: 'builder', report: 'Done.' })
  session.helper({ type: 'checker', report: 'PASS', usage: { output_tokens: 2000 } })
  expect((await call('helpers')).helpers).toMatchObject([
    { type: 'builder', costUsd: costs(0.024) },
    { type: 'checker', costUsd: costs(0.044) },
  ])
})

test('workflow helpers are found, and their journal is no log', async () => {
  const { session, call } = start()
  const { path } = session.helper({ report: 'Done.' })
  const folder = join(dirname(path), 'workflows', 'wf_1')
  mkdirSync(folder, { recursive: true })
  renameSync(path, join(folder, basename(path)))
  writeFileSync(join(folder, 'journal.jsonl'), JSON.stringify({ ...unfinished(9), timestamp: '2026-12-20' }))
  expect((await call('helpers')).helpers).toMatchObject([{ sessionId: session.id, requests: 1 }])
  expect(await requestsOf(call)).toBe(2)
})

test('helpers do not vanish under the older tool name, or with no call at all', async () => {
  const { session, call } = start()
  const [named, orphan] = ['Build it', 'Lost'].map((description) => session.helper({ description, report: 'Done.' }))
  const [prompt, launch] = readFileSync(session.path, 'utf8').replace('"Agent"', '"Task"').split('\n')
  writeFileSync(session.path, `${prompt}\n${launch}\n`)
  const toolUseId = JSON.parse(launch).message.content[0].id
  writeFileSync(named.path.replace('.jsonl', '.meta.json'), JSON.stringify({ toolUseId }))
  rmSync(orphan.path.replace('.jsonl', '.meta.json'))
  expect((await call('helpers')).helpers).toMatchObject([
    { description: 'Build it' },
    { description: null, requests: 1 },
  ])
})

test("an advisor's spend counts under its own model, and a failed attempt's does not", async () => {
  const { session, call } = start()
  const attempt = (type, model) => ({ type, model, input_tokens: 1000, output_tokens: 1000 })
  session.reply('Done.', { usage: { iterations: [attempt('message'), attempt('fallback_message')] } })
  expect(await totalsOf(call)).toMatchObject({ requests: 1, costUsd: costs(0.024) })
  session.reply('Done.', { usage: { iterations: [attempt('message'), attempt('advisor_message', 'claude-opus-4-7')] } })
  expect(await rowsOf(call, 'model')).toEqual({ 'claude-opus-5-6': 2, 'claude-opus-4-7': 1 })
  expect((await totalsOf(call)).costUsd).toEqual(costs(0.078))
})

test('cache writes cost by their lifetime, which differs between the main thread and helpers', async () => {
  const { session, call } = start()
  const usage = (lifetime) => ({
    cache_creation_input_tokens: 1e6,
    cache_creation: { [`ephemeral_${lifetime}_input_tokens`]: 1e6 },
  })
  session.reply('Done.', { usage: usage('1h') })
  session.helper({ report: 'Done.', usage: usage('5m') })
  expect((await totalsOf(call, { role: 'main' })).costUsd).toEqual(costs(8.048))
  expect((await call('helpers')).helpers[0].costUsd).toEqual(costs(5.024))
})

test('a Bedrock id has the price of its model', async () => {
  const { session, call } = start({ model: 'eu.anthropic.claude-opus-4-7' })
  session.reply()
  expect(await totalsOf(call)).toMatchObject({ costUsd: costs(0.03), unpricedModels: [] })
})

test.each(['arn:aws:bedrock:eu-west-1:1:application-inference-profile/abc', 'claude-opus-9', 'deepseek-x'])(
  '%s gets no invented price',
  async (model) => {
    const { session, call } = start()
    session.reply()
    session.reply('Done.', { model })
    expect(await totalsOf(call)).toMatchObject({
      requests: 2,
      costUsd: costs(0.024),
      unpricedModels: [expect.any(String)],
    })
  },
)

test('a window that began on another device keeps its reported reset', async () => {
  const { scratch, session, call } = start({ at: Date.now() - 60_000 })
  session.reply()
  const resets = Math.round(Date.now() / 1000) + 1800
  const payload = { session_id: session.id, rate_limits: { five_hour: { used_percentage: 80, resets_at: resets } } }
  await run(scratch, ['statusline'], { input: JSON.stringify(payload) })
  expect((await call('plan')).windows).toMatchObject([{ resetsAt: new Date(resets * 1000).toISOString() }])
})

test('projects whose folder names collide stay apart', async () => {
  const { scratch, session, call } = start({ cwd: '/x/a-b' })
  for (const one of [session, new Session(scratch, { cwd: '/x/a/b' })]) one.reply()
  expect(await rowsOf(call, 'project')).toEqual({ '/x/a-b': 1, '/x/a/b': 1 })
})

test.each(['0-read-first', 'z-read-last'])('a continued session (%s) does not recount what it copied', async (id) => {
  const { scratch, session, call } = start({ id: 'original' })
  session.reply()
  session.reply()
  const next = new Session(scratch, { id, at: '2026-12-21' })
  writeFileSync(next.path, readFileSync(session.path, 'utf8').replaceAll('original', id))
  session.reply()
  next.reply()
  expect(await rowsOf(call, 'session')).toEqual({ original: 3, [id]: 1 })
})

test("a helper's spend is all its requests, whatever total its result and repeated notices give", async () => {
  const { session, call } = start()
  const helper = session.helper({ description: 'Verify it' })
  const id = JSON.parse(readFileSync(helper.path.replace('.jsonl', '.meta.json'), 'utf8')).toolUseId
  const toolUseResult = {
    status: 'async_launched',
    agentId: helper.agentId,
    totalTokens: 2000,
    usage: { input_tokens: 1000 },
  }
  session.say([{ type: 'tool_result', tool_use_id: id, content: 'Launched' }], { toolUseResult })
  helper.tool('Bash', { command: 'ls' })
  helper.reply('PASS')
  const notice = `<task-notification>\n<task-id>${helper.agentId}</task-id><subagent_tokens>2000</subagent_tokens>`
  session.line({ type: 'queue-operation', content: notice })
  for (const text of [notice, notice]) session.say(text)
  expect((await call('helpers')).helpers).toMatchObject([{ verdict: 'pass', tokens: { input: 2000, output: 2000 } }])
  expect(await requestsOf(call)).toBe(3)
})

test('usage that exists only in progress lines counts, once', async () => {
  const { session, call } = start()
  const data = { type: 'agent_progress', agentId: 'a123456', message: unfinished(70) }
  for (const parentToolUseID of ['t', 't']) session.line({ type: 'progress', parentToolUseID, data })
  expect((await call('helpers')).helpers).toMatchObject([{ id: 'a123456', requests: 1, tokens: { output: 70 } }])
})

test('a slash dialog in the log is no reading and no request', async () => {
  const { session, call } = start()
  session.helper({ report: 'Done.' })
  for (const name of ['/usage', '/tasks']) session.say(`<command-name>${name}</command-name>`)
  session.say('<local-command-stdout>Status dialog dismissed</local-command-stdout>')
  expect([await requestsOf(call), (await call('plan')).windows]).toEqual([2, []])
  expect((await call('helpers')).helpers[0].effort.shown).toBeNull()
})

test('a limit hit is no request, and a spend limit is not taken for a plan window', async () => {
  const { session, call, workspace } = start()
  for (const text of [
    "You've hit your session limit · resets 7pm (UTC)",
    "You've hit your monthly spend limit",
    'Overloaded',
  ])
    session.reply(text, { model: '<synthetic>', error: 'rate_limit', isApiErrorMessage: true })
  expect(await requestsOf(call)).toBe(0)
  expect(workspace.read(({ families }) => families[0].limitHits.map(({ name }) => name))).toEqual(['five_hour', null])
})
