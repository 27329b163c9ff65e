import { memoize } from '../../../../shared/collections.ts'
import type { ConfiguredBy, EffortAudit, Status } from '../../../../shared/contract/audit.ts'
import { isBefore, resolveEffort, SINCE } from '../../../../shared/effort-resolver.ts'
import { asLevel, fitToLadder, type Level } from '../../../../shared/effort.ts'
import { findModel, ladderOf } from '../../../../shared/models.ts'
import { BUILT_IN_TYPES } from '../../sources/text/vocabulary.ts'
import type { Context } from '../context.ts'
import type { HelperRecord, Work } from '../digest/records.ts'
import type { Session } from '../entries.ts'
import { findCause, type FoundCause } from './causes.ts'
import { judgeClaim } from './claims.ts'
import type { DefinitionCopy, DefinitionLookup } from './config-index.ts'
import { explainRuling } from './explain.ts'

/** An interactive session notices an edited agent file within moments, but not at once. */
export const RELOAD_MS = 2000

export interface Ruling {
  status: Status
  configured?: Level | null
  configuredBy?: ConfiguredBy | null
  /** The file that the ruling rests on; for `unsure`, today's. */
  definition?: DefinitionCopy | null
  cause?: FoundCause | null
}

export interface Judgement extends Ruling {
  effort: EffortAudit
}

const ranOf = ({ runs }: HelperRecord): Level | null => runs.find(({ levels }) => levels.length > 0)?.levels[0] ?? null
const modelOf = ({ runs }: HelperRecord): string | null => runs[0]!.model
const launchedAt = ({ launcher, runs }: HelperRecord): number => launcher?.at ?? runs[0]!.at

function compare(helper: HelperRecord, configured: Level): Status {
  const [ran, model] = [ranOf(helper), modelOf(helper)]
  if (ran === configured) return 'applied'
  if (ran) return fitToLadder(configured, ladderOf(model)) === ran ? 'clamped' : 'overridden'
  if (!model || !helper.version || isBefore(helper.version, SINCE.effortLogged) || !findModel(model))
    return 'unrecorded'
  return ladderOf(model).length === 0 ? 'unsupported' : 'overridden'
}

const clears = (status: Status): boolean => status === 'applied' || status === 'clamped'

/** Rules on whether each helper of one family ran as configured. */
export class Judge {
  private readonly work: Work
  private readonly sessions: Session[]
  private readonly context: Context

  constructor(work: Work, sessions: Session[], context: Context) {
    this.work = work
    this.sessions = sessions
    this.context = context
  }

  judge(helper: HelperRecord): Judgement {
    const ruling = this.rule(helper)
    const { status, configured = null, configuredBy = null, cause } = ruling
    const ran = helper.iteration ? null : ranOf(helper)
    const effort: EffortAudit = {
      configured,
      configuredBy,
      ran,
      shown: this.context.shown.get(helper.key) ?? null,
      status,
      cause: cause?.cause ?? null,
      causeCertain: cause?.isCertain ?? null,
      ...judgeClaim(helper, configured, this.context),
      explanation: explainRuling(helper, ruling, ran),
    }
    return { ...ruling, effort }
  }

  private rule(helper: HelperRecord): Ruling {
    const { iteration, callEffort, workflow, launcher, type } = helper
    if (iteration)
      return {
        status: 'unrecorded',
        configured: iteration.effort.level,
        configuredBy: iteration.effort.level && 'policy',
      }
    if (callEffort) return this.against(helper, callEffort, 'call', null)
    if (workflow?.effort) return this.against(helper, workflow.effort, 'workflow', null)

    // With no Agent call behind it, a helper under a skill may be that skill's fork, whose level beats the agent's.
    const skill = !launcher && !workflow && helper.skill ? this.lookUp(helper, 'skill', helper.skill) : null
    const skillLevel = skill?.proven?.content.forks ? asLevel(skill.proven.content.effort) : null
    if (skillLevel) return this.against(helper, skillLevel, 'skill', skill)
    const mayBeSetElsewhere = workflow?.known === false || skill?.proven === null

    const lookup = this.lookUp(helper, 'agent', type ?? '')
    const hasFile = lookup.proven !== null || lookup.possible.length > 0
    const isBuiltIn = helper.builtIn ?? (BUILT_IN_TYPES.has(type ?? '') && !hasFile)
    if (isBuiltIn && workflow?.known !== false) return this.inherited(helper, null)
    const { proven } = lookup
    if (!proven || mayBeSetElsewhere) return this.clearOrDoubt(helper, proven ? [proven] : lookup.possible, lookup)

    const editedMidRun = proven.from > (launcher?.runStartedAt ?? launchedAt(helper) - RELOAD_MS)
    const configured = asLevel(proven.content.effort)
    if (!configured) {
      if (editedMidRun) return this.clearOrDoubt(helper, lookup.previous ? [lookup.previous] : [], lookup)
      return proven.content.mistake ? { status: 'misconfigured', definition: proven } : this.inherited(helper, proven)
    }
    const ruling = this.against(helper, configured, 'definition', lookup)
    const mayNotHaveReloaded =
      ruling.status === 'overridden' && editedMidRun && !launcher?.runStartedAt && !ruling.cause?.isCertain
    // With nothing else to explain it, the project may have had an agent of that name, on a branch since left.
    const mayHaveBeenShadowed = ruling.status === 'overridden' && !ruling.cause && proven.content.scope === 'user'
    return mayNotHaveReloaded || mayHaveBeenShadowed ? { status: 'unsure', definition: lookup.today } : ruling
  }

  private lookUp(helper: HelperRecord, kind: 'agent' | 'skill', name: string): DefinitionLookup {
    return this.context.config.definitionAt(this.sessions[helper.session]!, kind, name, launchedAt(helper))
  }

  private clearOrDoubt(helper: HelperRecord, copies: DefinitionCopy[], { today }: DefinitionLookup): Ruling {
    for (const definition of copies) {
      const configured = asLevel(definition.content.effort)
      const status = configured && compare(helper, configured)
      if (status && clears(status)) return { status, configured, configuredBy: 'definition', definition }
    }
    return { status: 'unsure', definition: today }
  }

  private against(
    helper: HelperRecord,
    configured: Level,
    configuredBy: ConfiguredBy,
    lookup: DefinitionLookup | null,
  ): Ruling {
    const ruling = { status: compare(helper, configured), configured, configuredBy, definition: lookup?.proven }
    if (ruling.status !== 'overridden') return ruling
    const session = this.sessions[helper.session]!
    const commands = this.work.mains.find((main) => main.session === helper.session)?.commands ?? []
    const ran = ranOf(helper)
    const cause = findCause({
      helper,
      model: modelOf(helper)!,
      configured,
      byCall: configuredBy === 'call',
      ran,
      settings: this.context.config.settingsAt(session, launchedAt(helper)),
      definition: lookup,
      seenVariables: [
        ...commands.flatMap(({ variable }) => (variable ? [{ value: variable, where: 'The reply to /effort' }] : [])),
        ...(this.context.variables.get(session.id) ?? []).map(({ value }) => ({
          value,
          where: "The status line's environment",
        })),
      ],
      isPinned: () => this.isPinned(`${helper.session} ${helper.launcher?.runStartedAt} ${ran}`),
    })
    // A missing level with nothing to explain it may be a gap in the log.
    return ran || cause ? { ...ruling, cause } : { ...ruling, status: 'unrecorded' }
  }

  /** Whether the main thread and all helpers of one session, or one `-p` run of it, ran at one level. */
  private readonly isPinned = memoize((key: string): boolean => {
    const level = key.slice(key.lastIndexOf(' ') + 1) as Level
    const peers = this.work.helpers.filter(
      ({ session, launcher }) => key === `${session} ${launcher?.runStartedAt} ${level}`,
    )
    const isAt = (ran: Level | null, model: string | null): boolean => ran === fitToLadder(level, ladderOf(model))
    return (
      peers.some(({ launcher }) => launcher?.level) &&
      peers.every(
        (peer) =>
          (!peer.launcher || isAt(peer.launcher.level, peer.launcher.model)) &&
          (!modelOf(peer) || isAt(ranOf(peer), modelOf(peer))),
      )
    )
  })

  /** Flags and the shell are not logged, so the inherited level is given only where the log bears it out. */
  private inherited(helper: HelperRecord, definition: DefinitionCopy | null): Ruling {
    const { launcher, parentId, version } = helper
    const [model, ran] = [modelOf(helper), ranOf(helper)]
    if (!model || !ran) return { status: 'inherited', definition }
    const skill = launcher?.skill ? this.lookUp(helper, 'skill', launcher.skill).proven : null
    const { level, by } = resolveEffort({
      version,
      model,
      settings: this.context.config
        .settingsAt(this.sessions[helper.session]!, launchedAt(helper))
        .filter(({ isProven }) => isProven),
      session: launcher?.level && launcher.model ? { level: launcher.level, model: launcher.model } : undefined,
      skill: asLevel(skill?.content.effort),
      helper: { parent: parentId ? launcher?.level : null },
    })
    if (level !== ran) return { status: 'inherited', definition }
    return { status: 'inherited', configured: level, configuredBy: by === 'lock' ? 'settings' : by, definition }
  }
}
