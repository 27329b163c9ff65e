import type { Cause, FileLine } from '../../../../shared/contract/audit.ts'
import { EFFORT_VARIABLE, isBefore, pinsDefault, resolveEffort, SINCE } from '../../../../shared/effort-resolver.ts'
import { fitToLadder, type Level } from '../../../../shared/effort.ts'
import { findModel, ladderOf, modelName } from '../../../../shared/models.ts'
import type { HelperRecord } from '../digest/records.ts'
import type { DatedSettings, DefinitionLookup } from './config-index.ts'
import { FIXES, settingLine } from './fixes.ts'

export interface FoundCause {
  cause: Cause
  isCertain: boolean
  /** Tells causes of one kind apart, so that each gets one finding. */
  key: string
  title: string
  evidence: string
  fix: string
  file: FileLine | null
}

/** A helper that ran at another level than its own configuration asked for. */
interface Mismatch {
  helper: HelperRecord
  model: string
  configured: Level
  byCall: boolean
  ran: Level | null
  settings: DatedSettings[]
  definition: DefinitionLookup | null
  /** Values of the variable that the session itself gave away, with where. */
  seenVariables: { value: string; where: string }[]
  isPinned: () => boolean
}

/** The fix, at the key's line in today's file. */
function fixIn(
  { today, path }: DatedSettings,
  key: string,
  model: string,
  fix: string,
): Pick<FoundCause, 'fix' | 'file'> {
  const file = today ? settingLine({ ...today, path }, key, model) : { path, line: null }
  return { file, fix: file.line ? fix : `None is needed now: ${key} is no longer in this file.` }
}

const resolve = ({ model, configured }: Mismatch, settings: DatedSettings[], variable?: string) =>
  resolveEffort({
    version: null,
    model,
    settings,
    shell: { [EFFORT_VARIABLE]: variable },
    helper: { definition: configured },
  })
const withoutVariables = (settings: DatedSettings[]): DatedSettings[] => settings.map((file) => ({ ...file, env: {} }))

function lockOrCap(mismatch: Mismatch): FoundCause | null {
  const { by, file, cap, level, asked } = resolve(mismatch, withoutVariables(mismatch.settings))
  if (level !== mismatch.ran) return null
  if (by === 'lock' && file) {
    return {
      cause: 'lock',
      isCertain: file.isProven,
      key: file.path,
      title: `Managed settings lock effort at ${asked}`,
      evidence: `lockedEffortLevel is ${asked} in managed settings, which beats every other source.`,
      ...fixIn(file, 'lockedEffortLevel', mismatch.model, FIXES.lock),
    }
  }
  if (!cap) return null
  return {
    cause: 'cap',
    isCertain: cap.file.isProven,
    key: `${cap.file.path}:${cap.level}`,
    title: `A cap holds effort at ${cap.level}`,
    evidence: `maxEffortLevel is ${cap.level} in the ${cap.file.scope} settings.`,
    ...fixIn(cap.file, 'maxEffortLevel', mismatch.model, FIXES.cap),
  }
}

function fork({ helper, byCall }: Mismatch): FoundCause | null {
  if (helper.type !== 'fork' || !byCall) return null
  return {
    cause: 'fork',
    isCertain: true,
    key: '',
    title: 'A fork ignores the effort on its Agent call',
    evidence: "A fork always runs at its parent's level.",
    fix: 'Launch a named agent type or general-purpose, not fork, when the level matters.',
    file: null,
  }
}

function client({ helper: { version, launcher }, model, byCall, ran }: Mismatch): FoundCause | null {
  const known = (what: string, fixedIn: string): FoundCause => ({
    cause: 'client',
    isCertain: true,
    key: fixedIn,
    title: `Claude Code before ${fixedIn} ignores ${what}`,
    evidence: `The session ran on Claude Code ${version}, which ignores ${what}.`,
    fix: `Update Claude Code to ${fixedIn} or later: run "claude update".`,
    file: null,
  })
  if (byCall && isBefore(version, SINCE.callEffort)) return known("the Agent call's effort", SINCE.callEffort)
  if (launcher?.teammate && isBefore(version, SINCE.teammateEffort))
    return known("a teammate's effort", SINCE.teammateEffort)
  const isAtDefault = pinsDefault(version, model) && ran === findModel(model)?.defaultEffort
  return isAtDefault ? known(`an agent's effort on ${modelName(model)}`, SINCE.defaultUnpinned) : null
}

function staleDefinition({ helper, definition, model, ran }: Mismatch): FoundCause | null {
  const { proven, previous } = definition ?? {}
  if (!proven || proven.from <= (helper.launcher?.runStartedAt ?? Infinity)) return null
  const before = previous?.content.effort
  const ranAsBefore = before && before !== 'none' ? fitToLadder(before, ladderOf(model)) === ran : undefined
  if (ranAsBefore === false) return null
  return {
    cause: 'stale-definition',
    isCertain: ranAsBefore === true,
    key: proven.path,
    title: `A -p run did not reload ${proven.content.name}`,
    evidence: 'The definition was edited after the -p run began, and such a run reads it only once.',
    fix: 'Start a new run after editing an agent, or pass the level on the Agent call.',
    file: { path: proven.path, line: proven.content.line },
  }
}

const variableCause = (value: string | null, evidence: string, isCertain: boolean, setIn = 'shell'): FoundCause => ({
  cause: 'environment',
  isCertain,
  key: `${setIn}:${value?.toLowerCase()}`,
  title: `${EFFORT_VARIABLE} ${isCertain ? 'overrides' : 'probably overrides'} every level`,
  evidence,
  fix: FIXES.variableInShell,
  file: null,
})

function environment(mismatch: Mismatch): FoundCause | null {
  const { settings, model, ran, seenVariables } = mismatch
  const { by, file, level } = resolve(mismatch, settings)
  if (by === 'environment' && file && level === ran) {
    const value = file.env?.[EFFORT_VARIABLE] ?? null
    const evidence = `The env block of the ${file.scope} settings sets it to ${value}.`
    return {
      ...variableCause(value, evidence, file.isProven, file.path),
      ...fixIn(file, `env.${EFFORT_VARIABLE}`, model, FIXES.variableInSettings),
    }
  }
  const seen = seenVariables.find(({ value }) => {
    const resolution = resolve(mismatch, withoutVariables(settings), value)
    return resolution.by === 'environment' && resolution.level === ran
  })
  if (seen) return variableCause(seen.value, `${seen.where} showed ${EFFORT_VARIABLE}=${seen.value}.`, true)
  if (!ran || !mismatch.isPinned()) return null
  return variableCause(
    ran,
    `Inferred: the main thread and every helper of the session ran at ${ran}, as they do under ${EFFORT_VARIABLE}.`,
    false,
  )
}

export function findCause(mismatch: Mismatch): FoundCause | null {
  const found = lockOrCap(mismatch) ?? fork(mismatch) ?? client(mismatch) ?? staleDefinition(mismatch)
  if (!found || found.isCertain) return found ?? environment(mismatch)
  return {
    ...found,
    title: `${found.title}, probably`,
    evidence: `Inferred, since no copy shows the file as it was then. ${found.evidence}`,
  }
}
