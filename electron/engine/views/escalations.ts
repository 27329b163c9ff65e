import { ascending } from '../../../shared/collections.ts'
import type { EffortStep, EscalationsView } from '../../../shared/contract/work.ts'
import { modelId } from '../../../shared/models.ts'
import { inSpan } from '../../../shared/time.ts'
import type { Family } from '../analysis/family.ts'
import type { Scope } from '../analysis/scope.ts'

function isInScope(step: EffortStep, family: Family, scope: Scope): boolean {
  if (step.roundId) return family.analysis.runs.some((run) => run.round.id === step.roundId && scope.hasRun(run))
  const { role = 'main', model, effort = step.to } = scope.query
  return (
    role === 'main' &&
    effort === step.to &&
    !scope.stage &&
    (!model || modelId(model) === step.model) &&
    inSpan(Date.parse(step.at), scope.span) &&
    family.sessions.some((session) => session.id === step.sessionId && scope.hasSession(session))
  )
}

/** `limit` keeps the newest of each list. */
export function escalationsView(scope: Scope, limit = Infinity): EscalationsView {
  const tracks = scope.families
    .flatMap((family) =>
      family.analysis.tracks.map((track) => ({
        ...track,
        steps: track.steps.filter((step) => isInScope(step, family, scope)),
      })),
    )
    .filter(({ steps }) => steps.length > 0)
    .sort(ascending(({ steps }) => steps[0]!.at))
  const escalations = tracks
    .flatMap(({ steps }) => steps.filter(({ kind }) => kind === 'up'))
    .sort(ascending(({ at }) => at))
  return {
    escalations: escalations.slice(Math.max(0, escalations.length - limit)),
    count: escalations.length,
    checked: escalations.filter(({ nextVerdict }) => nextVerdict).length,
    passed: escalations.filter(({ nextVerdict }) => nextVerdict === 'pass').length,
    tracks: tracks.slice(Math.max(0, tracks.length - limit)),
    trackCount: tracks.length,
  }
}
