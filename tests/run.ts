import { spawnSync } from 'node:child_process'
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { findChromium, findElectron, withDisplay } from './support/runtimes.ts'
import { readJson, ROOT } from './support/scratch.ts'

// Runs every suite that this machine can, and names those that it cannot. In CI a skipped test is a failure.
const folder = mkdtempSync(join(tmpdir(), 'effortscope-tests-'))
const env = { ...process.env, EFFORTSCOPE_TEST_TMP: folder }
const total = { passed: 0, failed: 0, skipped: 0 }
const notRun = []

function runSuite([command, ...args], reportFile, countsOf) {
  const { status } = spawnSync(command, args, {
    cwd: ROOT,
    env: { ...env, PLAYWRIGHT_JSON_OUTPUT_NAME: reportFile },
    stdio: 'inherit',
  })
  const counts = existsSync(reportFile) ? countsOf(readJson(reportFile)) : { passed: 0, failed: 0, skipped: 0 }
  if (status !== 0) counts.failed ||= 1
  for (const key of Object.keys(total)) total[key] += counts[key]
}

const tool = (...path) => [process.execPath, join(ROOT, 'node_modules', ...path)]
const unitReport = join(folder, 'vitest.json')
runSuite(
  [...tool('vitest', 'vitest.mjs'), 'run', '--reporter=dot', '--reporter=json', `--outputFile.json=${unitReport}`],
  unitReport,
  (report) => ({
    passed: report.numPassedTests,
    failed: report.numFailedTests,
    skipped: report.numPendingTests + report.numTodoTests,
  }),
)

const playwright = (project) => [
  ...tool('@playwright', 'test', 'cli.js'),
  'test',
  `--project=${project}`,
  '--reporter=dot,json',
]
const END_TO_END = {
  window: findElectron()
    ? (withDisplay(playwright('window')) ?? 'there is no display and no xvfb-run')
    : 'there is no Electron runtime; "npx electron --version" downloads one',
  browser: findChromium() ? playwright('browser') : 'no Chromium or Chrome was found; set CHROMIUM_PATH',
}
for (const [project, command] of Object.entries(END_TO_END)) {
  if (typeof command === 'string') notRun.push(`The end-to-end tests in the ${project} were not run: ${command}.`)
  else
    runSuite(command, join(folder, `${project}.json`), ({ stats }) => ({
      passed: stats.expected,
      failed: stats.unexpected + stats.flaky,
      skipped: stats.skipped,
    }))
}

rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
for (const line of notRun) console.log(line)
if (process.env.CI) total.failed += total.skipped + notRun.length
console.log(`${total.passed} passed, ${total.failed} failed${total.skipped ? `, ${total.skipped} skipped` : ''}`)
process.exitCode = total.failed > 0 ? 1 : 0
