import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { openEngine } from '../support/engine.ts'
import { Session } from '../support/logs.ts'
import { FIXTURES, Scratch } from '../support/scratch.ts'

const RECORDINGS = join(FIXTURES, 'recordings')
const screensOf = (name) => join(RECORDINGS, name, 'screens')

function open(name) {
  const scratch = new Scratch()
  return { answers: scratch.unpack(name), scratch, ...openEngine(scratch) }
}

const SHOWN = { 'Build subject cleaner': 'low', 'Verify calendar': 'high', 'Build date parser': 'xhigh' }
const SHOWN_IN = {
  '03-env-vs-effort-command': { 'Build date parser': 'low' },
  '07-tasks-v2.1.242': { 'Build date parser': 'low' },
  '07-tasks-clamp': { 'Build date parser': 'low', 'Verify addresses': 'max', 'Verify calendar': 'xhigh' },
}

/** Null for a screen that is not the /tasks dialog. */
function helperRowsOn(recording, screen) {
  if (/^(07-list|04-detail-running-0)/.test(screen)) return 0
  if (/^0[89]/.test(screen) && recording.endsWith('242')) return 0
  if (screen.startsWith('06-list')) return 3
  if (/list|earlier/.test(screen)) return 4
  return screen.includes('detail') ? 1 : null
}

test.each(readdirSync(RECORDINGS).filter((name) => existsSync(screensOf(name))))('every screen of %s', async (name) => {
  const { call } = open(name)
  for (const screen of readdirSync(screensOf(name))) {
    const text = readFileSync(join(screensOf(name), screen), 'utf8')
    const count = helperRowsOn(name, screen)
    if (count === null) {
      await expect(call('tasks', { text }), screen).rejects.toThrow('not a /tasks screen')
      continue
    }
    const { rows } = await call('tasks', { text })
    expect(
      rows.map(({ match }) => match),
      screen,
    ).toEqual(Array(count).fill('one'))
    expect(
      (await call('tasks', { text: `\uFEFF${text.replaceAll('\n', '\r\n')}` })).rows.map(({ helperId }) => helperId),
    ).toEqual(rows.map(({ helperId }) => helperId))
    for (const { shown, helper } of rows.filter((row) => row.status))
      expect(shown, screen).toBe({ ...SHOWN, ...SHOWN_IN[name] }[helper.description] ?? null)
  }
})

test('subagentStatusLine JSON puts the shown level beside the one that ran', async () => {
  const text = readFileSync(join(RECORDINGS, '07-tasks-clamp', 'payloads', 'subagentStatusLine.jsonl'), 'utf8')
  const { rows } = await open('07-tasks-clamp').call('tasks', { text })
  expect(rows.map(({ match }) => match)).toEqual(Array(5).fill('one'))
  expect(rows).toContainEqual(expect.objectContaining({ description: 'Verify calendar', shown: 'xhigh', ran: 'high' }))
})

test('a row that fits two helpers matches neither, until a session is named', async () => {
  const scratch = new Scratch()
  const sessions = [new Session(scratch), new Session(scratch)]
  const [, second] = sessions.map((session) => session.helper({ description: 'Verify dates', report: 'PASS' }))
  const { call } = openEngine(scratch)
  const text = 'Background\nBackground agents\n● Verify dates   running · Opus 5.6 (high)'
  expect((await call('tasks', { text })).rows).toMatchObject([{ match: 'several', helperId: null, ran: null }])
  expect((await call('helpers')).helpers.map(({ effort }) => effort.shown)).toEqual([null, null])
  expect((await call('tasks', { text, query: { session: sessions[1].id } })).rows).toMatchObject([
    { helperId: second.agentId },
  ])
})

describe('a namesake', () => {
  const screenOf = (status, ...descriptions) =>
    ['Background', ...descriptions.map((description) => `● ${description}   ${status} · Opus 5.6 (high)`)].join('\n')

  function setUp() {
    const scratch = new Scratch()
    const { call } = openEngine(scratch)
    const sessionWith = (at, ...descriptions) => {
      const session = new Session(scratch, { at })
      for (const description of descriptions) session.helper({ description, report: 'PASS' })
      return session
    }
    const matches = async (text, query = {}) => (await call('tasks', { text, query })).rows.map(({ match }) => match)
    return { call, sessionWith, matches }
  }

  test.each(['running', 'done'])('in a long-finished session takes no %s row, unless asked for', async (status) => {
    const { call, sessionWith, matches } = setUp()
    const old = sessionWith('2026-12-01', 'Verify dates')
    sessionWith('2026-12-20').reply()
    const text = screenOf(status, 'Verify dates')
    expect(await matches(text)).toEqual(['none'])
    expect((await call('helpers')).helpers[0].effort.shown).toBeNull()
    expect(await matches(text, { session: old.id })).toEqual(['one'])
    expect(await matches(text, { until: '2026-12-10' })).toEqual(['one'])
  })

  test('that finished long ago in a session that goes on can be done, and cannot be running', async () => {
    const { sessionWith, matches } = setUp()
    const session = sessionWith('2026-12-01', 'Verify dates')
    session.at = Date.parse('2026-12-20')
    session.reply()
    expect(await matches(screenOf('done', 'Verify dates'))).toEqual(['one'])
    expect(await matches(screenOf('running', 'Verify dates'))).toEqual(['none'])
  })

  test('in another session than the rest of the screen takes no row', async () => {
    const { sessionWith, matches } = setUp()
    sessionWith('2026-12-20T09:00Z', 'Verify dates')
    sessionWith('2026-12-20T10:00Z', 'Build mail', 'Verify mail')
    expect(await matches(screenOf('done', 'Build mail', 'Verify mail', 'Verify dates'))).toEqual(['one', 'one', 'none'])
    expect(await matches(screenOf('done', 'Build mail', 'Verify dates'))).toEqual(['several', 'several'])
  })
})

test('the inbox takes a screen, and names a file that is none', async () => {
  const { call, workspace, answers } = open('07-tasks')
  const { folder } = workspace.inbox
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, 'screen.txt'), readFileSync(join(screensOf('07-tasks'), '02-list-running-160.ansi.txt')))
  writeFileSync(join(folder, 'notes.txt'), 'Buy milk')
  const { helpers } = await call('helpers')
  for (const { helperId, shown } of answers.tasks.rows)
    expect(helpers.find(({ id }) => id === helperId).effort.shown).toBe(shown)
  expect((await call('status')).problems).toEqual([expect.stringMatching(/notes\.txt.*not a \/tasks screen/)])
})
