import { createScanner } from 'jsonc-parser'
import { EFFORT_VARIABLE, SUBAGENT_VARIABLE, type SettingsScope } from '../../../../shared/effort-resolver.ts'
import type { SettingsFile } from '../../facts.ts'
import { asObject, clip, parseObject, type Loose } from '../values.ts'

const LEVEL_KEYS = ['effortLevel', 'maxEffortLevel'] as const
const TOP_KEYS = [...LEVEL_KEYS, 'lockedEffortLevel', 'model'] as const

const isMisspelt = (key: string): boolean =>
  !TOP_KEYS.some((known) => known === key) &&
  /^(max|locked|reasoning)?effort(level)?$/.test(key.toLowerCase().replace(/[_-]/g, ''))

/** As deep as `modelSettings.MODEL.effortLevel`. */
const DEEPEST_KEY = 3
const pathId = (path: string[]): string => JSON.stringify(path.map(clip))

/** The line of each key in valid JSON; of a repeated key, the last. jsonc-parser's tree would recurse into any depth. */
function keyLines(text: string): Map<string, number> {
  const scanner = createScanner(text, true)
  const lines = new Map<string, number>()
  const path: string[] = []
  let lastString = ''
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const mark = text[scanner.getTokenOffset()]
    if (mark === '{' || mark === '[') path.push('')
    else if (mark === '}' || mark === ']') path.pop()
    else if (mark === '"') lastString = scanner.getTokenValue()
    else if (mark === ':' && path.length <= DEEPEST_KEY) {
      path[path.length - 1] = lastString
      lines.set(pathId(path), scanner.getTokenStartLine() + 1)
    }
  }
  return lines
}

/** Takes only the keys that bear on effort: `env` blocks also hold API keys. */
export function readSettings(text: string, scope: SettingsScope): SettingsFile {
  const file: SettingsFile = { kind: 'settings', scope, lines: {}, misspelt: [] }
  const json = text.trim() ? parseObject(text) : {}
  if (!json) return { ...file, unreadable: 'it is not valid JSON' }
  const lines = keyLines(text)

  const noteLine = (path: string[]): void => {
    file.lines[path.join('.')] = lines.get(pathId(path))!
  }
  const pick = <K extends string>(object: Loose, keys: readonly K[], path: string[]): Partial<Record<K, string>> => {
    const picked: Partial<Record<K, string>> = {}
    for (const key of keys) {
      const value = object[key]
      if (typeof value !== 'string' && typeof value !== 'number') continue
      picked[key] = clip(String(value))
      noteLine([...path, key])
    }
    return picked
  }

  const models = Object.entries(asObject(json.modelSettings)).slice(0, 200)
  file.misspelt = Object.keys(json).filter(isMisspelt).slice(0, 20)
  for (const key of file.misspelt) noteLine([key])
  return {
    ...file,
    ...pick(json, TOP_KEYS, []),
    env: pick(asObject(json.env), [EFFORT_VARIABLE, SUBAGENT_VARIABLE], ['env']),
    modelSettings: Object.fromEntries(
      models.map(([model, keys]) => [clip(model), pick(asObject(keys), LEVEL_KEYS, ['modelSettings', model])]),
    ),
    alwaysThinkingEnabled: typeof json.alwaysThinkingEnabled === 'boolean' ? json.alwaysThinkingEnabled : undefined,
  }
}
