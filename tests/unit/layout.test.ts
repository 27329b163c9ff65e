import { stripVTControlCharacters } from 'node:util'
import stringWidth from 'string-width'
import { expect, test } from 'vitest'
import { table } from '../../electron/cli/layout.ts'

const NAME = 'Check 日本語 addresses against every held-back case'
const COLUMNS = [
  { head: 'Started', cell: () => 'Dec 20, 10:00 AM', isExtra: true },
  { head: 'Helper', cell: () => NAME, isText: true },
  { head: 'Status', cell: () => 'misconfigured' },
  { head: 'Verdict', cell: () => null },
  { head: 'Cost', cell: () => '≥ $1,234.56', isFigure: true },
]
const linesAt = (room) => stripVTControlCharacters(table([1, 2], COLUMNS, room)).split('\n')

test('at any width a table fits, and cuts no status or figure', () => {
  for (let room = 25; room <= 120; room += 1) {
    const lines = linesAt(room)
    expect(lines.filter((line) => stringWidth(line) > room)).toEqual([])
    expect(lines.join('\n').match(/misconfigured|≥ \$1,234\.56/g)).toHaveLength(4)
  }
})

test('extras go before text is too short to read', () => {
  expect(linesAt(56).slice(0, 2)).toEqual([
    'Helper               Status         Verdict         Cost',
    'Check 日本語 addre…  misconfigured  –        ≥ $1,234.56',
  ])
})

test('where no grid fits, each row is a paragraph with every column', () => {
  const row = [
    'Started: Dec 20, 10:00 AM',
    'Helper: Check 日本語 addresses against every held…',
    'Status: misconfigured  Verdict: –',
    'Cost: ≥ $1,234.56',
  ]
  expect(linesAt(50)).toEqual([...row, '', ...row])
})

test('a pipe gets everything', () => expect(table([1], COLUMNS)).toContain(NAME))
