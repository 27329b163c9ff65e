import type { FileLine } from '../../../../shared/contract/audit.ts'
import { EFFORT_VARIABLE } from '../../../../shared/effort-resolver.ts'
import { LEVELS } from '../../../../shared/effort.ts'
import { modelId } from '../../../../shared/models.ts'
import type { SettingsFile } from '../../facts.ts'

/** The audit and the doctor give the same advice for the same fault. */
export const FIXES = {
  lock: 'Ask whoever manages this machine to remove lockedEffortLevel.',
  cap: 'Raise or remove maxEffortLevel.',
  variableInSettings: `Remove ${EFFORT_VARIABLE} from the env block.`,
  variableInShell: `Run "unset ${EFFORT_VARIABLE}", remove it from your shell profile, and restart Claude Code.`,
  effortKey: `Write "effort:" and one of ${LEVELS.join(', ')}.`,
}

/** Where a key stands in a settings file. A model's own key comes before the top-level one. */
export function settingLine(file: SettingsFile & { path: string }, key: string, model = ''): FileLine {
  const own = Object.keys(file.modelSettings ?? {}).find((name) => modelId(name) === modelId(model))
  return { path: file.path, line: file.lines[`modelSettings.${own}.${key}`] ?? file.lines[key] ?? null }
}
