import { homedir } from 'node:os'
import { posix, resolve, win32 } from 'node:path'

export interface Host {
  platform: NodeJS.Platform
  home: string
  env: NodeJS.ProcessEnv
}

export const thisHost = (): Host => ({ platform: process.platform, home: homedir(), env: process.env })

const pathsOf = ({ platform }: Pick<Host, 'platform'>): typeof posix => (platform === 'win32' ? win32 : posix)

/** An absolute path from one that a person typed or pasted: it may have `~`, or the quotes that Windows adds. */
export const typedPath = (path: string): string =>
  resolve(
    path
      .trim()
      .replace(/^"(.*)"$/, '$1')
      .replace(/^~(?=$|[\\/])/, () => homedir()),
  )

export function defaultDataDir(host = thisHost()): string {
  const { platform, home, env } = host
  const { join } = pathsOf(host)
  if (env.EFFORTSCOPE_DATA_DIR) return typedPath(env.EFFORTSCOPE_DATA_DIR)
  if (platform === 'darwin') return join(home, 'Library', 'Application Support', 'Effortscope')
  if (platform === 'win32') return join(env.LOCALAPPDATA || join(home, 'AppData', 'Local'), 'Effortscope')
  return join(env.XDG_DATA_HOME || join(home, '.local', 'share'), 'effortscope')
}

export const configuredClaudeDirs = ({ env } = thisHost()): string[] =>
  (env.CLAUDE_CONFIG_DIR ?? '')
    .split(',')
    .filter((path) => path.trim())
    .map(typedPath)

export function usualClaudeDirs(host = thisHost()): string[] {
  const { join } = pathsOf(host)
  return [join(host.home, '.claude'), join(host.env.XDG_CONFIG_HOME || join(host.home, '.config'), 'claude')]
}

export function managedDir({ platform } = thisHost()): string {
  if (platform === 'darwin') return '/Library/Application Support/ClaudeCode'
  return platform === 'win32' ? 'C:\\Program Files\\ClaudeCode' : '/etc/claude-code'
}

export const worcaHome = (host = thisHost()): string => host.env.WORCA_HOME || pathsOf(host).join(host.home, '.worca')

/** The part of `path` below `folder`, with forward slashes; null when it lies elsewhere. */
export function below(folder: string, path: string): string | null {
  const plain = (text: string): string => text.replaceAll('\\', '/').replace(/(?<=.)\/$/, '')
  const [outer, inner] = [plain(folder), plain(path)]
  if (inner === outer) return ''
  return inner.startsWith(`${outer}/`) ? inner.slice(outer.length + 1) : null
}

/** Where a folder named in a log lies on this machine: by the user's longest mapping, or across WSL's drives. */
export function mapPath(
  logged: string,
  mappings: readonly [from: string, to: string][],
  host: Pick<Host, 'platform'> = process,
): string {
  const { join } = pathsOf(host)
  for (const [from, to] of mappings.toSorted((a, b) => b[0].length - a[0].length)) {
    const rest = below(from, logged)
    if (rest !== null) return join(to, rest)
  }
  const [, drive, rest = ''] =
    (host.platform === 'win32' ? /^\/mnt\/([a-z])(?:\/(.*))?$/ : /^([a-z]):[\\/](.*)$/i).exec(logged) ?? []
  if (!drive || host.platform === 'darwin') return logged
  return host.platform === 'win32'
    ? join(`${drive.toUpperCase()}:\\`, rest)
    : join('/mnt', drive.toLowerCase(), rest.replaceAll('\\', '/'))
}
