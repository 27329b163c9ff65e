import { ascending } from './collections.ts'
import { asLevel, fitToLadder, rank, readLevel, type Level } from './effort.ts'
import { findModel, ladderOf, modelId } from './models.ts'

export const EFFORT_VARIABLE = 'CLAUDE_CODE_EFFORT_LEVEL'
export const SUBAGENT_VARIABLE = 'CLAUDE_CODE_SUBAGENT_EFFORT'
export type EffortVariables = Partial<Record<typeof EFFORT_VARIABLE | typeof SUBAGENT_VARIABLE, string>>

/** The first Claude Code release with each behaviour. */
export const SINCE = {
  effortLogged: '2.1.212',
  defaultUnpinned: '2.1.267',
  callEffort: '2.1.292',
  subagentVariable: '2.1.316',
  sessionLevelPerModel: '2.1.317',
  teammateEffort: '2.1.329',
} as const

const versionRank = (version: string): number =>
  version.split('.', 3).reduce((total, part) => total * 10_000 + (Number.parseInt(part) || 0), 0)

/** An unknown version counts as the newest. */
export const isBefore = (version: string | null, release: string): boolean =>
  version !== null && versionRank(version) < versionRank(release)

/** Old clients held these models at their default until a level was chosen for the session. */
export const pinsDefault = (version: string | null, model: string): boolean =>
  isBefore(version, SINCE.defaultUnpinned) &&
  ['claude-opus-4-7', 'claude-opus-4-8', 'claude-fable-5'].includes(modelId(model))

/** Strongest first. `flag` is `--settings`. */
export const SETTINGS_SCOPES = ['managed', 'flag', 'local', 'project', 'user'] as const
export type SettingsScope = (typeof SETTINGS_SCOPES)[number]

export interface LevelKeys {
  effortLevel?: string
  maxEffortLevel?: string
}

/** The keys of one settings file that bear on effort, as written. */
export interface EffortSettings extends LevelKeys {
  scope: SettingsScope
  lockedEffortLevel?: string
  modelSettings?: Record<string, LevelKeys>
  alwaysThinkingEnabled?: boolean
  env?: EffortVariables
}

/** `none`: a value that makes Claude Code send no effort at all. */
export type Asked = Level | 'none'

export interface Launch<Settings extends EffortSettings = EffortSettings> {
  version: string | null
  model: string
  settings: readonly Settings[]
  shell?: EffortVariables
  /** What `/effort` or `--effort` chose, and the model that the main thread is on. */
  session?: { level: Level; model: string }
  skill?: Level | null
  /** Absent for the main thread. */
  helper?: { call?: Level | null; definition?: Asked | null; parent?: Level | null; isFork?: boolean }
}

export type Winner =
  'lock' | 'environment' | 'call' | 'definition' | 'skill' | 'parent' | 'session' | 'settings' | 'model'

export interface Resolution<Settings> {
  /** What goes on the wire; null when nothing does. */
  level: Level | null
  asked: Asked
  by: Winner
  /** The file that holds the winning value, if one does. */
  file?: Settings
  variable?: keyof EffortVariables
  /** Set when a cap lowered the level. */
  cap?: { level: Level; file: Settings }
}

export function readVariable(value: string | undefined): Asked | null {
  if (value === undefined) return null
  return /^(auto|unset|\d+)$/i.test(value.trim()) ? 'none' : readLevel(value)
}

const keysForModel = (file: EffortSettings, model: string): LevelKeys | undefined =>
  Object.entries(file.modelSettings ?? {}).find(([key]) => modelId(key) === modelId(model))?.[1]

/** Settings take exact lower-case names, and never `max`. */
export const savedLevel = (value: string | undefined): Level | null => (value === 'max' ? null : asLevel(value))

function levelIn(file: EffortSettings, model: string): Level | null {
  const ignored = file.scope === 'user' && findModel(model)?.ignoresUserEffortLevel
  return savedLevel(keysForModel(file, model)?.effortLevel) ?? (ignored ? null : savedLevel(file.effortLevel))
}

function lowestCap<Settings extends EffortSettings>(files: Settings[], model: string): Resolution<Settings>['cap'] {
  return files
    .flatMap((file) => {
      const level = asLevel(keysForModel(file, model)?.maxEffortLevel) ?? asLevel(file.maxEffortLevel)
      return level ? [{ level, file }] : []
    })
    .sort(ascending((cap) => rank(cap.level)))[0]
}

type Candidate<Settings> = Pick<Resolution<Settings>, 'by' | 'file' | 'variable'> & { asked: Asked | null | undefined }

/** Every source of a level, strongest first. */
function* candidates<S extends EffortSettings>(launch: Launch<S>, files: S[]): Generator<Candidate<S>> {
  const { version, model, helper, session } = launch
  const fromVariable = (variable: keyof EffortVariables): Candidate<S> => {
    const file = files.find(({ env }) => env?.[variable] !== undefined)
    return { by: 'environment', variable, file, asked: readVariable((file?.env ?? launch.shell)?.[variable]) }
  }
  for (const file of files)
    if (file.scope === 'managed') yield { by: 'lock', file, asked: asLevel(file.lockedEffortLevel) }
  yield fromVariable(EFFORT_VARIABLE)
  if (pinsDefault(version, model) && !session) return
  if (!helper?.isFork && !isBefore(version, SINCE.callEffort)) yield { by: 'call', asked: helper?.call }
  yield { by: 'definition', asked: helper?.definition }
  yield { by: 'skill', asked: launch.skill }
  yield { by: 'parent', asked: helper?.parent }
  if (helper && !isBefore(version, SINCE.subagentVariable)) yield fromVariable(SUBAGENT_VARIABLE)
  if (session && (modelId(session.model) === modelId(model) || isBefore(version, SINCE.sessionLevelPerModel))) {
    yield { by: 'session', asked: session.level }
  }
  for (const file of files) yield { by: 'settings', file, asked: levelIn(file, model) }
}

/** The level that Claude Code gives a launch, and why. */
export function resolveEffort<S extends EffortSettings>(launch: Launch<S>): Resolution<S> {
  const { model } = launch
  const files = launch.settings.toSorted(ascending((file) => SETTINGS_SCOPES.indexOf(file.scope)))
  const winner = candidates(launch, files).find((candidate) => candidate.asked) ?? { by: 'model', asked: null }
  const asked = winner.asked ?? findModel(model)?.defaultEffort ?? 'high'
  if (asked === 'none') return { ...winner, asked, level: null }

  const lowest = winner.by === 'lock' ? undefined : lowestCap(files, model)
  const cap = lowest && rank(lowest.level) < rank(asked) ? lowest : undefined
  const thinks = files.find((file) => file.alwaysThinkingEnabled !== undefined)?.alwaysThinkingEnabled ?? true
  const stopsAtHigh = !thinks && modelId(model) === 'claude-opus-5'
  const ladder = ladderOf(model).filter((rung) => !stopsAtHigh || rank(rung) <= rank('high'))
  return { ...winner, asked, cap, level: fitToLadder(cap?.level ?? asked, ladder) }
}
