import { descending, ensure, isPresent, unique } from '../../../shared/collections.ts'
import { CLAIMS, STATUSES, type AgreementCell, type AuditView, type Finding } from '../../../shared/contract/audit.ts'
import { rank, type Level } from '../../../shared/effort.ts'
import { sumSpend } from '../../../shared/spend.ts'
import { inSpan, iso } from '../../../shared/time.ts'
import type { Occurrence } from '../analysis/audit/occurrences.ts'
import type { Scope } from '../analysis/scope.ts'

const EVIDENCE_LINES = 5

export const findingIdOf = ({ kind, key }: Occurrence): string => `${kind}:${key}`

export function occurrencesIn(scope: Scope): Occurrence[] {
  const isIn = ({ helper, session, at }: Occurrence): boolean =>
    helper ? scope.hasHelper(helper) : !scope.isNarrow && scope.hasSession(session) && inSpan(at, scope.span)
  const found: Occurrence[] = []
  for (const family of scope.families)
    for (const one of family.analysis.occurrences) if (scope.hasAllOf(family) || isIn(one)) found.push(one)
  return found.sort((a, b) => a.at - b.at)
}

function findingOf(
  id: string,
  occurrences: Occurrence[],
  dismissedAt: string | undefined,
  limit: number | undefined,
): Finding {
  // A proven sighting speaks for the inferred ones of the same cause.
  const { kind, title, fix, file } =
    occurrences.findLast(({ helper }) => helper?.view.effort.causeCertain) ?? occurrences.at(-1)!
  const helpers = unique(occurrences.map(({ helper }) => helper?.view).filter(isPresent))
  const lastAt = iso(occurrences.at(-1)!.at)
  return {
    id,
    kind,
    severity: occurrences.some(({ severity }) => severity === 'problem') ? 'problem' : 'notice',
    title,
    evidence: unique(occurrences.toReversed().flatMap(({ evidence }) => evidence)).slice(0, EVIDENCE_LINES),
    fix,
    file,
    helperIds: helpers.slice(0, limit).map((helper) => helper.id),
    helperCount: helpers.length,
    firstAt: iso(occurrences[0]!.at),
    lastAt,
    dismissed: dismissedAt !== undefined && dismissedAt >= lastAt,
    ...sumSpend(helpers),
  }
}

/** Open problems first, then the newest. `limit` bounds each finding's list of helpers. */
export function findingsIn(scope: Scope, limit?: number): Finding[] {
  return [...Map.groupBy(occurrencesIn(scope), findingIdOf)]
    .map(([id, occurrences]) => findingOf(id, occurrences, scope.ledger.context.get('dismissal', id), limit))
    .sort(
      descending(
        ({ dismissed }) => Number(!dismissed),
        ({ severity }) => Number(severity === 'problem'),
        ({ lastAt }) => lastAt,
      ),
    )
}

const digitOf = (level: Level | null): number => (level ? rank(level) + 1 : 0)

export function auditView(scope: Scope, limit?: number): AuditView {
  const helpers = scope.helpers()
  const cells = new Map<number, AgreementCell>()
  for (const { view } of helpers) {
    const { configured, ran, claimed, status, claim } = view.effort
    const key =
      (((digitOf(configured) * 8 + digitOf(ran)) * 8 + digitOf(claimed)) * 8 + STATUSES.indexOf(status)) * 8 +
      CLAIMS.indexOf(claim)
    ensure(cells, key, () => ({
      configured,
      ran,
      claimed,
      status,
      claim,
      helpers: 0,
    })).helpers += 1
  }
  return { findings: findingsIn(scope, limit), helpers: helpers.length, cells: [...cells.values()] }
}
