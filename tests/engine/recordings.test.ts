import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openEngine } from '../support/engine.ts'
import { FIXTURES, Scratch } from '../support/scratch.ts'

const withCloseCost = ({ costUsd, ...rest }) =>
  costUsd === undefined ? rest : { ...rest, costUsd: expect.closeTo(costUsd, 4) }

test.each(readdirSync(join(FIXTURES, 'recordings')))('%s agrees with what the API saw', async (name) => {
  const scratch = new Scratch()
  const answers = scratch.unpack(name)
  const { call } = openEngine(scratch)

  expect((await call('usage', { by: 'role' })).totals).toMatchObject(withCloseCost(answers.totals))
  const { helpers } = await call('helpers')
  for (const helper of answers.helpers)
    expect(helpers.filter(({ id }) => id === helper.id)).toMatchObject([withCloseCost(helper)])
  const stages = (await call('rounds')).stages.map(({ result, rounds }) => ({
    result,
    rounds: rounds.map(({ helperId }) => helperId),
  }))
  if (answers.stages) expect(stages).toEqual(answers.stages)
  if (answers.escalations) expect((await call('escalations')).escalations).toMatchObject(answers.escalations)
})

test('what compaction billed and never logged is shown apart', async () => {
  const scratch = new Scratch()
  scratch.unpack('06-compaction')
  expect((await openEngine(scratch).call('usage', { by: 'day' })).totals.unloggedCostUsd).toBeCloseTo(0.0203, 4)
})
