import { deepStrictEqual, ok } from 'node:assert'
import { chmodSync, mkdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { REPORT_FORMATS } from '../../shared/contract/choices.ts'
import { BIN, ROOT } from '../support/scratch.ts'
import { median, ms, report, timeCommand } from './measure.ts'
import { countPlainly, readAll, sizeOf } from './plain-count.ts'

const CCUSAGE = join(
  ROOT,
  'node_modules',
  '@ccusage',
  `ccusage-${process.platform}-${process.arch}`,
  'bin',
  process.platform === 'win32' ? 'ccusage.exe' : 'ccusage',
)
const OTHER_COMMANDS = [
  'usage --by role',
  'usage --since 7d',
  'helpers',
  'rounds',
  'escalations',
  'audit',
  'plan',
  'plan --hook',
  'budget',
  'doctor',
  'export',
  'requests',
]
const REPORTED_ROUNDS = 1000

const effortscope = (scratch, args, input = '') => timeCommand([process.execPath, BIN, ...args], scratch.env, input)
const summary = (runs) => [
  ms(median(runs.map(({ took }) => took))).padStart(10),
  `${Math.round(median(runs.map(({ peakMb }) => peakMb)))} MB`.padStart(8),
]

/** Cold and warm imports beside ccusage, in alternating runs. Every run's totals are checked. */
export async function timeImports(scratch, logs, count) {
  const right = await countPlainly(logs)
  const usage = () => {
    const run = effortscope(scratch, ['usage', '--json'])
    const { tokens } = JSON.parse(run.stdout).totals
    deepStrictEqual([tokens.input, tokens.output, tokens.cacheWrite5m + tokens.cacheWrite1h, tokens.cacheRead], right)
    return run
  }
  chmodSync(CCUSAGE, 0o755)
  const runs = { read: [], ccusage: [], cold: [], warm: [] }
  for (let index = 0; index < count; index += 1) {
    const startedAt = performance.now()
    readAll(logs)
    runs.read.push(performance.now() - startedAt)
    runs.ccusage.push(timeCommand([CCUSAGE, 'daily', '--json', '--offline'], scratch.env))
    ok(runs.ccusage.at(-1).status === 0, runs.ccusage.at(-1).stderr)
    rmSync(scratch.dataDir, { recursive: true, force: true })
    runs.cold.push(usage())
    runs.warm.push(usage(), usage(), usage())
  }
  const against = (own) =>
    `${(median(runs.ccusage.map(({ took }) => took)) / median(own.map(({ took }) => took))).toFixed(1)}x ccusage`
  report('Plain read of the files', ms(median(runs.read)).padStart(10))
  report('ccusage daily --json --offline', ...summary(runs.ccusage))
  report('Cold usage --json', ...summary(runs.cold), against(runs.cold))
  report('The same with nothing new', ...summary(runs.warm), against(runs.warm))
  report(
    'Database',
    `${((statSync(join(scratch.dataDir, 'effortscope.db')).size / sizeOf(logs)) * 100).toFixed(1)}% of the logs`,
  )
}

function timeOne(scratch, command, name = command, { paths = [], input = '' } = {}) {
  const runs = Array.from({ length: 3 }, () => effortscope(scratch, [...command.split(' '), ...paths], input))
  for (const run of runs) ok(run.status < 2, run.stderr)
  report(name, ...summary(runs))
}

/** From the start of the thousandth round from the end. Rounds that began at that same instant come too. */
function timeReports(scratch) {
  const { stages } = JSON.parse(effortscope(scratch, ['rounds', '--json']).stdout)
  const starts = stages.flatMap(({ rounds }) => rounds.map(({ startedAt }) => startedAt)).sort()
  const since = starts.at(-REPORTED_ROUNDS) ?? starts[0]
  const count = starts.filter((at) => at >= since).length
  for (const format of since ? REPORT_FORMATS : [])
    timeOne(scratch, `export --format ${format} --since ${since}`, `A report of ${count} rounds, ${format}`)
}

/** They write only under the scratch folder, never to the folder that is measured. */
function timeWritingCommands(scratch) {
  const { root, project, claudeDir } = scratch
  for (const folder of [project, join(claudeDir, 'projects')]) mkdirSync(folder, { recursive: true })
  const backup = join(root, 'backup.db')
  for (const [command, ...paths] of [
    ['connect --yes --claude-dir', claudeDir],
    ['disconnect --yes --claude-dir', claudeDir],
    ['init --yes --project', project],
    ['next-effort --agent loop-builder --project', project],
    ['backup', backup],
    ['merge', backup],
    ['forget --until 2000-01-01 --yes'],
  ])
    timeOne(scratch, command, command.split(' ')[0], { paths })
  const input = 'Background\n  Background agents\n  ● Verify round 1   running · Opus 5.6 (high)\n'
  timeOne(scratch, 'tasks -', 'tasks', { input })
}

export function timeCommands(scratch) {
  for (const command of OTHER_COMMANDS) timeOne(scratch, command)
  timeReports(scratch)
  timeWritingCommands(scratch)
  const payload = (index) =>
    JSON.stringify({
      session_id: 's',
      cost: { total_api_duration_ms: index },
      rate_limits: { five_hour: { used_percentage: index, resets_at: Date.now() / 1000 + 3600 } },
    })
  const pairs = Array.from(
    { length: 21 },
    (_, index) =>
      effortscope(scratch, ['statusline'], payload(index)).took -
      timeCommand([process.execPath, '-e', '0'], scratch.env).took,
  )
  report("statusline, beyond Node's start", ms(median(pairs)).padStart(10))
}
