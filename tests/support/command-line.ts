import { execFile } from 'node:child_process'
import { BIN } from './scratch.ts'

/** Runs the built command in a scratch home. Resolves with its exit code and output, whatever the code. */
export function run(scratch, args, { input = '', env = {}, cwd = scratch.home } = {}) {
  return new Promise((resolve) => {
    const options = { env: { ...scratch.env, ...env }, cwd, maxBuffer: 2 ** 28 }
    const child = execFile(process.execPath, [BIN, ...args], options, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    )
    child.stdin.on('error', () => {}).end(input)
  })
}

export async function runJson(scratch, args, options = {}) {
  const { stdout, stderr } = await run(scratch, [...args, '--json'], options)
  if (!stdout) throw new Error(`${args[0]} printed nothing: ${stderr}`)
  return JSON.parse(stdout)
}
