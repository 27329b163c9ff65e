import { expect, test } from 'vitest'
import { readSettings } from '../../electron/engine/sources/config/settings.ts'

test.each([
  ['lists', `${'['.repeat(20_000)}${']'.repeat(20_000)}`],
  ['objects', `${'{"maxEffortLevel":'.repeat(20_000)}1${'}'.repeat(20_000)}`],
])('a cap is read beside %s nested 20,000 deep', (_, nest) => {
  expect(readSettings(`{\n"maxEffortLevel": "low",\n"other": ${nest}\n}`, 'user')).toMatchObject({
    maxEffortLevel: 'low',
    lines: { maxEffortLevel: 2 },
  })
})

test('each line is that of the key in force', () => {
  const text = [
    '{"effortLevel": "low", "note": "{\\"model\\": [",',
    '"modelSettings": {"claude-opus-5-6": {',
    '"effortLevel": "high"}},',
    '"effortLevel": "xhigh",',
    '"hooks": [{"effortLevel": "max"}]}',
  ].join('\r\n')
  const { effortLevel, lines } = readSettings(text, 'user')
  expect([effortLevel, lines]).toEqual(['xhigh', { effortLevel: 4, 'modelSettings.claude-opus-5-6.effortLevel': 3 }])
})
