import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))]
export const median = (values) => percentile(values, 0.5)
export const ms = (value) => `${Math.round(value).toLocaleString('en')} ms`
export const report = (name, ...figures) => console.log(`${name.padEnd(44)}${figures.join('   ')}`)

const GNU_TIME = process.platform === 'linux' && existsSync('/usr/bin/time')

/** Wall time, and peak memory where GNU time is there to measure it. */
export function timeCommand(command, env, input = '') {
  const [program, ...args] = GNU_TIME ? ['/usr/bin/time', '--quiet', '--format=%M', ...command] : command
  const startedAt = performance.now()
  const { stdout, stderr, status } = spawnSync(program, args, { env, input, encoding: 'utf8', maxBuffer: 2 ** 29 })
  const took = performance.now() - startedAt
  return {
    took,
    stdout,
    stderr,
    status,
    peakMb: GNU_TIME ? Number(stderr.trim().split('\n').at(-1)) / 1024 : Number.NaN,
  }
}
