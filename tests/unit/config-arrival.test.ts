import { statSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { arrivedAt } from '../../electron/engine/ingest/config-arrival.ts'
import { HOUR } from '../../shared/time.ts'
import { Scratch } from '../support/scratch.ts'

// No call can set a folder's birth time.
vi.mock('node:fs', { spy: true })

test('a copy that kept its time stands from that time only if it came with its whole project', () => {
  const scratch = new Scratch()
  const path = scratch.write('code/mailer/.claude/agents/checker.md', '', '2026-12-01')
  const [root, { ctimeMs }] = [scratch.project, statSync(path)]
  expect(arrivedAt({ root, path })).toBe(Date.parse('2026-12-01'))
  vi.mocked(statSync).mockReturnValueOnce({ birthtimeMs: ctimeMs - HOUR })
  expect(arrivedAt({ root, path })).toBe(Math.floor(ctimeMs))
})
