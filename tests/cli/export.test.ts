import { linkSync, readdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, test } from 'vitest'
import { run } from '../support/command-line.ts'
import { Scratch } from '../support/scratch.ts'

const scratch = new Scratch()
scratch.unpack('10-six-stages')
const output = async (...args) => (await run(scratch, args)).stdout

test('six stages give one table and both ratios in every format', async () => {
  const json = JSON.parse(await output('export', '--format', 'json'))
  expect(json.stages.map(({ result, verify }) => `${result} ${verify.rounds}`)).toEqual([
    'passed 1',
    'passed 2',
    'passed 2',
    'failing 5',
    'failing 3',
    'failing 6',
  ])
  expect([json.ratio.tokens, json.ratio.costUsd].map((ratio) => Math.round(ratio * 100))).toEqual([107, 134])
  const tokensOf = ({ tokens }) => Object.values<number>(tokens).reduce((a, b) => a + b)

  for (const args of [['rounds'], ['export', '--format', 'md'], ['export', '--format', 'html']]) {
    const text = (await output(...args))
      .replace(/<[^>]*>|[|,]/g, (mark) => (mark === ',' ? '' : ' '))
      .replace(/\s+/g, ' ')
    expect(text).toContain('107% of a build in tokens and 134% in dollars')
    for (const { name, result, build, verify } of json.stages)
      expect(text).toMatch(
        new RegExp(
          `${name} ${result} ${build.rounds} ${verify.rounds} (\\D*|[\\d?→ ]+ )${tokensOf(build)} ${tokensOf(verify)} `,
          'i',
        ),
      )
  }

  const csv = await output('export', '--format', 'csv')
  expect(csv).toMatch(/in tokens, percent",+(106\.[5-9]|107\.[0-4]).*\n.*in dollars, percent",+(133\.[5-9]|134\.[0-4])/)
  for (const stage of json.stages)
    for (const role of ['build', 'verify'])
      expect(csv).toMatch(
        new RegExp(
          `^stage,${stage.name},.*,${role},+${stage.result},+${stage[role].rounds},.*,${tokensOf(stage[role])},`,
          'm',
        ),
      )
})

test('an export replaces its file in one step, and a failure leaves the old one', async () => {
  const file = scratch.write('reports/report.html', 'old')
  expect((await run(scratch, ['export', '--out', file, '--project', 'nowhere'])).code).toBe(2)
  expect(readFileSync(file, 'utf8')).toBe('old')
  // A second name for the old file shows that it was never written in place.
  linkSync(file, `${file}.old`)
  await run(scratch, ['export', '--out', file])
  expect(readFileSync(file, 'utf8')).toMatch(/^<!doctype html>/i)
  expect(readFileSync(`${file}.old`, 'utf8')).toBe('old')
  expect(readdirSync(dirname(file))).toHaveLength(2)
})
