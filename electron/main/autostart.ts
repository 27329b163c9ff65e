import { posix } from 'node:path'
import { thisHost } from '../engine/locations.ts'

export const autostartFile = ({ env, home } = thisHost()): string =>
  posix.join(env.XDG_CONFIG_HOME || posix.join(home, '.config'), 'autostart', 'effortscope.desktop')

/** A desktop entry quotes its arguments first, and then escapes each backslash again as a string. */
export function autostartEntry(command: string[]): string {
  const quoted = command.map((word) =>
    `"${word.replace(/["`$\\]/g, '\\$&')}"`.replaceAll('\\', '\\\\').replaceAll('%', '%%'),
  )
  return `[Desktop Entry]\nType=Application\nName=Effortscope\nExec=${quoted.join(' ')}\n`
}
