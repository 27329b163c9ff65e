import type { AgentPolicy } from '../../../shared/contract/preferences.ts'
import type { PolicyView } from '../../../shared/contract/setup.ts'
import type { Level } from '../../../shared/effort.ts'
import { UserError } from '../../../shared/errors.ts'
import type { Mode } from '../../../shared/policy.ts'
import type { FileEdit } from './edits.ts'
import type { JsonFile } from './json-file.ts'

export interface WantedPolicy {
  mode: Mode
  cap: Level
  agents: AgentPolicy[]
}

/** A policy as read from the user's files, and the edits that would change it. */
export interface PolicyFiles {
  policy: Omit<PolicyView, 'agents'> & WantedPolicy
  editsFor(wanted: WantedPolicy): FileEdit[]
}

/** A value from a fixed list, in any letter case. Anything else is an error, never silently the default. */
export function choiceIn<T extends string>(file: JsonFile, keys: string[], choices: readonly T[]): T | undefined {
  const value = file.get(...keys) ?? undefined
  const choice = choices.find((one) => one === String(value).trim().toLowerCase())
  if (value === undefined || choice) return choice
  throw new UserError(`${file.path}: ${keys.join('.')} must be one of ${choices.join(', ')}.`)
}
