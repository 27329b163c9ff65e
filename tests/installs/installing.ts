import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { chromium, expect } from '@playwright/test'
import { Session } from '../support/logs.ts'
import { findElectron, onPath } from '../support/runtimes.ts'
import { readJson } from '../support/scratch.ts'

export const sh = (program, args, options = {}) =>
  execFileSync(program, args, { encoding: 'utf8', stdio: ['pipe', 'pipe', 'pipe'], ...options })

const NPM_SETTINGS = Object.fromEntries(
  ['registry', 'cache'].map((name) => [`npm_config_${name}`, sh('npm', ['config', 'get', name]).trim()]),
)

/** A folder for the PATH with one Node, the npm that it came with, a shell and git. It has no compiler, make or Python. */
export function toolsFor(folder, major) {
  const packages = [`node-${process.platform}-${process.arch}@${major}`, `npm@${major < 24 ? 10 : 11}`]
  sh('npm', ['install', '--prefix', folder, '--no-bin-links', '--prefer-offline', ...packages])
  const links = {
    node: join(folder, 'node_modules', `node-${process.platform}-${process.arch}`, 'bin', 'node'),
    npm: join(folder, 'node_modules', 'npm', 'bin', 'npm-cli.js'),
    npx: join(folder, 'node_modules', 'npm', 'bin', 'npx-cli.js'),
  }
  const bin = join(folder, 'bin')
  mkdirSync(bin)
  for (const [name, path] of Object.entries(links)) {
    chmodSync(path, 0o755)
    symlinkSync(path, join(bin, name))
  }
  for (const name of ['sh', 'git', 'env', 'sed', 'uname', 'basename'])
    symlinkSync(realpathSync(onPath(name)), join(bin, name))
  return {
    PATH: bin,
    NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
    npm_config_fetch_retries: '0',
    ...NPM_SETTINGS,
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    npm_config_fund: 'false',
  }
}

/** An Electron folder whose binary also opens a debugging port, so that a window started by the command can be read. */
export function debuggableElectron(scratch) {
  chmodSync(
    scratch.write('electron/electron', `#!/bin/sh\nexec '${findElectron()}' "$@" --remote-debugging-port=0\n`),
    0o755,
  )
  return join(scratch.home, 'electron')
}

/** Starts the app, sees a recording's cost, and sees it grow with the log. `more` gets the page. */
export async function expectLiveWindow(scratch, [program, ...args], options, more = async (_page) => {}) {
  const child = spawn(program, args, { ...options, stdio: 'ignore', detached: true })
  const portFile = join(scratch.dataDir, 'window', 'DevToolsActivePort')
  try {
    await expect.poll(() => existsSync(portFile), { timeout: 90_000 }).toBe(true)
    const browser = await chromium.connectOverCDP(`http://127.0.0.1:${readFileSync(portFile, 'utf8').split('\n')[0]}`)
    await expect.poll(() => browser.contexts()[0].pages().length).toBe(1)
    const [page] = browser.contexts()[0].pages()
    const cost = page.locator('[aria-label="API-equivalent cost"] .stat-value')
    await expect(cost).toHaveText('$0.58')
    new Session(scratch).reply('More.', { usage: { input_tokens: 0, output_tokens: 50_000 } })
    await expect(cost).toHaveText('$1.58')
    await more(page)
  } finally {
    process.kill(-child.pid, 'SIGKILL')
    await once(child, 'exit')
  }
}

/** Runs the status line as Claude Code would, from its settings. */
export function expectStatusLine(scratch, env) {
  const { command } = readJson(join(scratch.claudeDir, 'settings.json')).statusLine
  expect(
    sh('sh', ['-c', command], { env, input: '{"model":{"display_name":"Opus 5.6"},"effort":{"level":"high"}}' }),
  ).toBe('Opus 5.6 · high\n')
}
