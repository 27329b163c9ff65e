import { ascending, lastOf } from '../../../shared/collections.ts'
import type { EffortStep, EscalationsView, Track } from '../../../shared/contract/work.ts'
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
    !scope.picks.stage &&
    (!model || modelId(model) === step.model) &&
    inSpan(Date.parse(step.at), scope.span) &&
    family.sessions.some((session) => session.id === step.sessionId && scope.hasSession(session))
  )
}

const findTracks = (scope: Scope): Track[] =>
  scope.families
    .flatMap((family) =>
      family.analysis.tracks.map((track) => ({
        ...track,
        steps: track.steps.filter((step) => isInScope(step, family, scope)),
      })),
    )
    .filter(({ steps }) => steps.length > 0)

/** `limit` keeps the newest of each list. */
export function escalationsView(scope: Scope, limit = Infinity): EscalationsView {
  const tracks = scope
    .tally('tracks', findTracks)
    .flat()
    .sort(ascending(({ steps }) => steps[0]!.at))
  const escalations = tracks
    .flatMap(({ steps }) => steps.filter(({ kind }) => kind === 'up'))
    .sort(ascending(({ at }) => at))
  return {
    escalations: lastOf(escalations, limit),
    count: escalations.length,
    checked: escalations.filter(({ nextVerdict }) => nextVerdict).length,
    passed: escalations.filter(({ nextVerdict }) => nextVerdict === 'pass').length,
    tracks: lastOf(tracks, limit),
    trackCount: tracks.length,
  }
}
