import { expect, test } from 'vitest'
import { findCause } from '../../electron/engine/analysis/audit/causes.ts'
import { diagnose } from '../../electron/engine/analysis/audit/doctor.ts'
import { readDefinition } from '../../electron/engine/sources/config/definition.ts'
import { readSettings } from '../../electron/engine/sources/config/settings.ts'
import { agentFile } from '../support/logs.ts'

// Managed settings lie at a fixed system path, so these go through the readers and not through files.
const today = readSettings('{\n"lockedEffortLevel": "low"}', 'managed')
const lock = { ...today, path: '/managed.json', isProven: true, today }
const file = { path: '/managed.json', line: 2 }

test('a lock is the cause of an override', () => {
  const mismatch = { model: 'claude-opus-5-6', configured: 'high', ran: 'low', settings: [lock] }
  expect(findCause(mismatch)).toMatchObject({ cause: 'lock', isCertain: true, file })
})

test('doctor reports a lock, and not the variable that it beats', () => {
  const agent = readDefinition(agentFile('checker', 'effort: high'), {
    kind: 'agent',
    scope: 'project',
    fallbackName: '',
  })
  const files = [lock, { ...agent, path: '/checker.md' }]
  expect(
    diagnose({ project: '/app', roots: [], files, env: { CLAUDE_CODE_EFFORT_LEVEL: 'max' }, unreadable: new Map() }),
  ).toMatchObject({ agents: [{ level: 'low' }], problems: [{ kind: 'lock', file }] })
})
