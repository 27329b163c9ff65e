import { join } from 'node:path'
import { codeOf } from '../failures.ts'
import { asCount, asText } from '../sources/values.ts'
import type { Source } from './find-sources.ts'
import { namesIn, readJson } from './small-files.ts'

function isAlive(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0)
  } catch (error) {
    return codeOf(error) === 'EPERM'
  }
}

/** Whether each listed session's process is alive. An added folder may be another machine's, whose ids mean nothing here. */
export function liveSessions(sources: Source[]): Map<string, boolean> {
  const sessions = new Map<string, boolean>()
  for (const { kind, origin, path } of sources) {
    if (kind !== 'claude-code' || origin === 'added') continue
    for (const name of namesIn(join(path, 'sessions')).filter((file) => /^\d+\.json$/.test(file))) {
      const listing = readJson(join(path, 'sessions', name))
      const [id, pid] = [asText(listing.sessionId), asCount(listing.pid)]
      if (id && pid) sessions.set(id, sessions.get(id) === true || isAlive(pid))
    }
  }
  return sessions
}
