import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, lstatSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as pause } from 'node:timers/promises'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { answer } from '../../electron/engine/calls.ts'
import { Workspace } from '../../electron/engine/workspace.ts'
import { run } from '../support/command-line.ts'
import { openEngine } from '../support/engine.ts'
import { Session } from '../support/logs.ts'
import { BIN, OUT_DIR, Scratch } from '../support/scratch.ts'
import { answersOf, eventually, factsOf, filesUnder, requestsOf, sized, startService } from './harness.ts'

const RECORDINGS = ['13-awkward-text', '06-resume-fork', '06-moved-to-background', '06-clear', '01-loop-v2.0.77']

async function cleanPass(scratch) {
  const { call, workspace } = openEngine(scratch, { dataDir: join(scratch.root, 'clean') })
  const answers = await answersOf(call)
  expect(answers.usage.totals.requests).toBeGreaterThan(2)
  return { answers, facts: factsOf(workspace.db) }
}

/** Every other cut moves on to the middle of a character, where there is one. */
function cutAt(bytes, from, share, isInCharacter) {
  const at = from + Math.floor((bytes.length - from) * share)
  const inside = isInCharacter ? bytes.subarray(at).findIndex((byte) => byte >> 6 === 2) : -1
  return at + Math.max(0, inside)
}

test.each(RECORDINGS)('%s gives the same rows under any split, order and restart', async (name) => {
  const scratch = new Scratch()
  scratch.unpack(name)
  const clean = await cleanPass(scratch)
  const logs = filesUnder(join(scratch.claudeDir, 'projects'))
    .filter((path) => !lstatSync(path).isSymbolicLink())
    .map((path) => ({ path, bytes: readFileSync(path) }))
  const step = fc.record({ file: fc.nat(logs.length - 1), percent: fc.nat(100), restarts: fc.boolean() })
  const steps = fc.array(step, { minLength: 8, maxLength: 30 })
  const order = fc.shuffledSubarray([...logs.keys()], { minLength: logs.length })
  const open = () => new Workspace({ dataDir: scratch.dataDir, outDir: OUT_DIR, claudeDirs: [scratch.claudeDir] })

  const property = fc.asyncProperty(steps, order, async (partial, last) => {
    for (const path of [scratch.dataDir, ...logs.map((log) => log.path)]) rmSync(path, { recursive: true, force: true })
    const written = logs.map(() => 0)
    const rest = last.map((file) => ({ file, percent: 100, restarts: false }))
    let workspace = open()
    try {
      for (const [index, { file, percent, restarts }] of [...partial, ...rest].entries()) {
        const { path, bytes } = logs[file]
        const to = cutAt(bytes, written[file], percent / 100, index % 2 === 0)
        appendFileSync(path, bytes.subarray(written[file], to))
        written[file] = to
        await workspace.catchUp()
        workspace.status()
        if (!restarts) continue
        workspace.close()
        workspace = open()
      }
      expect(factsOf(workspace.db)).toEqual(clean.facts)
      expect(await answersOf((call, input) => answer(workspace, call, { query: {}, ...input }))).toEqual(clean.answers)
      expect(workspace.status().badFiles).toEqual([])
    } finally {
      workspace.close()
    }
  })
  await fc.assert(property, { seed: 8, numRuns: sized(3, 60), endOnFailure: true })
})

function writeWork(scratch, sessions) {
  for (let count = 0; count < sessions; count += 1) {
    const session = new Session(scratch, { at: Date.UTC(2026, 11, 1) + count * 3_600_000 })
    for (let turn = 0; turn < 20; turn += 1) session.tool('Bash', { command: 'ls' })
    session.helper({ description: 'Build the parser', report: 'Done.' })
    session.helper({ description: 'Verify the parser', report: 'PASS' })
  }
}

test('kills at random moments leave the same rows as one clean pass', { timeout: 900_000 }, async () => {
  const scratch = new Scratch()
  writeWork(scratch, 120)
  const clean = await cleanPass(scratch)
  const start = () => spawn(process.execPath, [BIN, 'usage'], { env: scratch.env, stdio: 'ignore' })
  // Moments are shares of one whole run, so that they fall inside it on any machine.
  const startedAt = performance.now()
  await once(start(), 'exit')
  const wholeMs = performance.now() - startedAt
  const percents = await fc.sample(fc.noBias(fc.integer({ min: 20, max: 100 })), { seed: 8, numRuns: 5000 })

  for (let kills = 0; kills < sized(6, 200);) {
    rmSync(scratch.dataDir, { recursive: true })
    for (let tries = 0; tries < 3; tries += 1) {
      const child = start()
      const exit = once(child, 'exit')
      await Promise.race([exit, pause((wholeMs * percents.pop()) / 100)])
      child.kill('SIGKILL')
      const [code] = await exit
      if (code === null) kills += 1
      else expect(code).toBe(0)
    }
    const { call, workspace } = openEngine(scratch)
    expect(await answersOf(call)).toEqual(clean.answers)
    expect(factsOf(workspace.db)).toEqual(clean.facts)
    expect(workspace.recovery).toBeNull()
    workspace.close()
  }
})

test.each(Array.from({ length: sized(1, 10) }, (_, round) => round))(
  'a live engine and eight commands start together and agree (%i)',
  async () => {
    const scratch = new Scratch()
    writeWork(scratch, 30)
    const commands = Array.from({ length: 8 }, () => run(scratch, ['usage', '--json']))
    const { call } = await startService(scratch)
    for (const { code, stdout, stderr } of await Promise.all(commands)) {
      expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
      expect(JSON.parse(stdout).totals.requests).toBe(30 * 24)
    }
    writeWork(scratch, 1)
    await Promise.all([run(scratch, ['usage']), eventually(() => requestsOf(call)).toBe(31 * 24)])
    const clean = await cleanPass(scratch)
    await eventually(() => answersOf(call)).toEqual(clean.answers)
    expect(factsOf(openEngine(scratch).workspace.db)).toEqual(clean.facts)
  },
)
