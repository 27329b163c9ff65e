import { isPresent } from '../../../../shared/collections.ts'
import type { FileLine, Finding } from '../../../../shared/contract/audit.ts'
import { EFFORT_VARIABLE, resolveEffort } from '../../../../shared/effort-resolver.ts'
import { asLevel, fitToLadder, rank } from '../../../../shared/effort.ts'
import { ladderOf, modelName } from '../../../../shared/models.ts'
import { RULE_SETS } from '../../../../shared/policy.ts'
import { cueFromType } from '../../sources/text/role-cue.ts'
import type { Context } from '../context.ts'
import type { MainRecord, Work } from '../digest/records.ts'
import type { Session } from '../entries.ts'
import { isSameTopic, subjectOf } from '../rounds/topics.ts'
import type { AuditedHelper } from '../work.ts'
import type { DefinitionCopy } from './config-index.ts'
import { FIXES } from './fixes.ts'

/** One sighting of a finding. Those with the same kind and key have one cause. */
export interface Occurrence extends Pick<Finding, 'kind' | 'severity' | 'title' | 'fix' | 'file'> {
  key: string
  evidence: string[]
  at: number
  session: Session
  helper: AuditedHelper | null
}

type Sighting = Omit<Occurrence, 'at' | 'session' | 'helper'>

const lineOf = (copy: DefinitionCopy | null | undefined): FileLine | null =>
  copy ? { path: copy.path, line: copy.until === null ? copy.content.line : null } : null
const on = (helper: AuditedHelper, sighting: Sighting): Occurrence => ({
  ...sighting,
  at: helper.startedAt,
  session: helper.session,
  helper,
})

function fromStatus({ view, judgement: { definition, cause } }: AuditedHelper): Sighting | null {
  const { model, effort } = view
  const { status, configured, ran, explanation } = effort
  const type = view.type ?? 'A helper'
  const [file, name] = [lineOf(definition), modelName(model ?? '')]
  const common = { key: `${definition?.path ?? type}:${model}:${configured}`, evidence: [explanation], file }
  if (status === 'overridden') {
    const evidence = `${type} was set to ${configured} and ran ${ran ? `at ${ran}` : 'with no level'}.`
    if (cause) return { ...cause, kind: cause.cause, severity: 'problem', evidence: [cause.evidence, evidence] }
    const fix = `Run "effortscope doctor" in the shell that starts Claude Code, and check for ${EFFORT_VARIABLE}, --agents or --settings.`
    return { ...common, kind: 'unexplained', severity: 'problem', title: `${type} did not run at ${configured}`, fix }
  }
  if (status === 'misconfigured') {
    const title = `${type} has an effort that Claude Code cannot use`
    return {
      ...common,
      key: `${file?.path}:${definition?.content.mistake}`,
      kind: 'misconfigured',
      severity: 'problem',
      title,
      fix: FIXES.effortKey,
    }
  }
  if (status === 'clamped') {
    return {
      ...common,
      kind: 'clamped',
      severity: 'notice',
      title: `${name} has no ${configured}`,
      fix: `Ask ${type} for ${ran}, or give it a model that has ${configured}.`,
    }
  }
  if (status !== 'unsupported') return null
  return {
    ...common,
    kind: 'unsupported',
    severity: 'notice',
    title: `${name} takes no effort level`,
    fix: `Give ${type} a model that takes effort, or remove its level.`,
  }
}

function fromClaim({ view: { type, effort }, runs, judgement }: AuditedHelper): Sighting | null {
  if (effort.claim !== 'contradicted') return null
  return {
    kind: 'contradicted',
    severity: 'problem',
    key: type ?? '',
    title: `${type ?? 'A helper'} reported an effort that it did not run at`,
    evidence: [`It wrote "${effort.claimWords}", and the log shows ${runs.at(-1)!.round.level}.`],
    fix: 'A helper is never told its effort. Have it report the output of "echo $CLAUDE_EFFORT", not its belief.',
    file: judgement.definition ? { path: judgement.definition.path, line: null } : null,
  }
}

function fromWorca({ record: { iteration }, view: { model }, session }: AuditedHelper): Sighting[] {
  if (!iteration) return []
  const { agent, effort, borrowedLabel, loopback } = iteration
  const common = { severity: 'notice', key: session.project, file: null } as const
  const sightings: Sighting[] = []
  if (loopback && effort.level === 'max' && effort.base !== 'max' && RULE_SETS.worca.ladder(model).length === 4) {
    sightings.push({
      ...common,
      kind: 'worca-jump',
      title: 'A worca loopback jumped to max on a four-rung model',
      evidence: [
        `${modelName(model ?? '')} has no xhigh, so a cap of xhigh rounds up to max. The ${agent} started at ${effort.base}.`,
      ],
      fix: 'Set worca.effort.auto_cap to high, on the Policy page or in .claude/settings.json.',
    })
  }
  if (borrowedLabel) {
    sightings.push({
      ...common,
      kind: 'worca-label',
      title: "A worca task ran on the previous task's label",
      evidence: [`Task ${borrowedLabel.task} was given ${effort.level} from the label of ${borrowedLabel.from}.`],
      fix: 'Give the implementer a level of its own, which beats the label: worca.agents.implementer.effort.',
    })
  }
  return sightings
}

const GENERAL_TYPES = new Set<string | null>(['general-purpose', 'claude'])

function fromFailedCall(
  call: Work['failedCalls'][number],
  helpers: AuditedHelper[],
  session: Session,
  context: Context,
): Occurrence[] {
  const { type, at, description } = call
  const copy = context.config.copiesNamed(session, 'agent', type).findLast(({ fromGit }) => !fromGit)
  const [wanted, role] = [asLevel(copy?.content.effort), cueFromType(type)?.role]
  const later = helpers.filter((helper) => helper.session === session && helper.startedAt >= at)
  const loadedAt = later.find(({ view }) => view.type === type)?.startedAt ?? Infinity
  const isSameWork = (other: string | null): boolean =>
    isSameTopic(subjectOf(description ?? '').topic, subjectOf(other ?? '').topic)
  const standIns = later.filter(
    ({ view, startedAt }) =>
      startedAt < loadedAt &&
      GENERAL_TYPES.has(view.type) &&
      view.effort.status === 'inherited' &&
      ((description !== null && view.description === description) ||
        (view.role === role && (view === later[0]!.view || isSameWork(view.description)))),
  )
  const sighting: Sighting = {
    kind: 'stand-in',
    severity: 'notice',
    key: `${session.project}:${type}`,
    title: `The agent type ${type} failed to load`,
    evidence: [`Claude Code answered "Agent type '${type}' not found".`],
    fix:
      copy?.content.notLoaded === 'in-skill'
        ? "Copy this file to .claude/agents/. Agents in a skill's folder are never loaded."
        : `Put a definition with "name: ${type}" and a description in .claude/agents/, then run "effortscope doctor".`,
    file: copy ? { path: copy.path, line: null } : null,
  }
  if (standIns.length === 0) return [{ ...sighting, at, session, helper: null }]
  return standIns.map((helper) => {
    const { ran } = helper.view.effort
    const target = wanted && fitToLadder(wanted, ladderOf(helper.view.model))
    const isWeaker = helper.view.role === 'verify' && ran !== null && target !== null && rank(ran) < rank(target)
    const evidence = `A general helper stood in for it at ${ran ? `an inherited ${ran}` : 'an inherited level'}${wanted ? `; its definition asks for ${wanted}` : ''}.`
    return on(helper, {
      ...sighting,
      severity: isWeaker ? 'problem' : 'notice',
      evidence: [...sighting.evidence, evidence],
    })
  })
}

function fromEffortCommands({ commands }: MainRecord, session: Session, context: Context): Occurrence[] {
  return commands.flatMap(({ at, level, variable, next }): Occurrence[] => {
    if (!level || !next?.level || next.level === fitToLadder(level, ladderOf(next.model))) return []
    // /effort is saved for one model, so after /model the next one runs at its own level.
    const settings = context.config.settingsAt(session, at)
    const own = resolveEffort({ version: null, model: next.model, settings })
    const isHeld =
      resolveEffort({ version: null, model: next.model, settings, session: { level, model: next.model } }).level ===
      next.level
    if (!variable && !isHeld && own.level === next.level) return []
    const evidence = [
      `After /effort ${level}, the main thread ran at ${next.level}.`,
      ...(variable ? [`The reply to /effort showed ${EFFORT_VARIABLE}=${variable}.`] : []),
    ]
    const fix = variable
      ? FIXES.variableInShell
      : 'Run "effortscope doctor" to find the cap, lock or variable that wins.'
    return [
      {
        kind: 'effort-command',
        severity: 'notice',
        key: variable ?? session.project,
        title: '/effort did not take on the main thread',
        evidence,
        fix,
        file: null,
        at,
        session,
        helper: null,
      },
    ]
  })
}

function fromMainAgent({ persona }: MainRecord, session: Session, context: Context): Occurrence[] {
  const definition = persona && context.config.definitionAt(session, 'agent', persona.name, persona.at).proven
  const wanted = asLevel(definition?.content.effort)
  if (!persona || !wanted || fitToLadder(wanted, ladderOf(persona.model)) === persona.level) return []
  const ignored: Sighting = {
    kind: 'main-agent',
    severity: 'notice',
    key: persona.name,
    title: `--agent ${persona.name} did not set the main thread's effort`,
    evidence: [`Its definition says ${wanted}, and the main thread ran at ${persona.level}.`],
    fix: `Start Claude Code with --effort ${wanted} as well.`,
    file: lineOf(definition),
  }
  return [{ ...ignored, at: persona.at, session, helper: null }]
}

export function occurrencesOf(
  helpers: AuditedHelper[],
  work: Work,
  sessions: Session[],
  context: Context,
): Occurrence[] {
  return [
    ...helpers.flatMap((helper) =>
      [fromStatus(helper), fromClaim(helper), ...fromWorca(helper)]
        .filter(isPresent)
        .map((sighting) => on(helper, sighting)),
    ),
    ...work.failedCalls.flatMap((call) => fromFailedCall(call, helpers, sessions[call.session]!, context)),
    ...work.mains.flatMap((main) =>
      [fromEffortCommands, fromMainAgent].flatMap((find) => find(main, sessions[main.session]!, context)),
    ),
  ]
}
