import { execFile } from 'node:child_process'
import { basename, dirname } from 'node:path'
import { promisify } from 'node:util'
import { LIMITS } from '../../../shared/limits.ts'

export interface CommittedCopy {
  commit: string
  at: number
  text: string
}

const COMMITS_READ = 20
const TIMEOUT_MS = 5000

/**
 * The repository is untrusted, and its configuration can name programs to run. These two plumbing commands use no
 * pager, filter or diff driver; the flags turn off the file monitor, hooks, and the fetch of a missing object.
 */
async function git(folder: string, ...command: string[]): Promise<string> {
  const safety = [
    '--no-pager',
    '--literal-pathspecs',
    '-c',
    'core.fsmonitor=false',
    '-c',
    'core.hooksPath=/dev/null',
    '-c',
    'protocol.allow=never',
  ]
  const env = {
    PATH: process.env.PATH,
    SystemRoot: process.env.SystemRoot,
    GIT_ALLOW_PROTOCOL: 'none',
    GIT_NO_LAZY_FETCH: '1',
    GIT_CONFIG_NOSYSTEM: '1',
  }
  const options = { env, timeout: TIMEOUT_MS, maxBuffer: LIMITS.configBytes, windowsHide: true }
  return (await promisify(execFile)('git', [...safety, '-C', folder, ...command], options)).stdout
}

/** The file's latest committed states. Empty where there is no git, no repository or no history. */
export async function committedCopies(path: string): Promise<CommittedCopy[]> {
  const [folder, name] = [dirname(path), basename(path)]
  const log = await git(folder, 'rev-list', '--timestamp', `--max-count=${COMMITS_READ}`, 'HEAD', '--', name).catch(
    () => '',
  )
  const copies: CommittedCopy[] = []
  for (const [, seconds, commit = ''] of log.matchAll(/^(\d+) ([0-9a-f]+)$/gm)) {
    const text = await git(folder, 'cat-file', 'blob', `${commit}:./${name}`).catch(() => null)
    if (text !== null) copies.push({ commit, at: Number(seconds) * 1000, text })
  }
  return copies
}
