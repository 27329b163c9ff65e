import { descending, isPresent, mergeByKey, sum, unique } from '../../../shared/collections.ts'
import type { AgreementCell, AuditView, Finding } from '../../../shared/contract/audit.ts'
import { sumSpend } from '../../../shared/spend.ts'
import { inSpan, iso } from '../../../shared/time.ts'
import type { Occurrence } from '../analysis/audit/occurrences.ts'
import type { Scope } from '../analysis/scope.ts'
import type { AuditedHelper } from '../analysis/work.ts'

const EVIDENCE_LINES = 5

export const findingIdOf = ({ kind, key }: Occurrence): string => `${kind}:${key}`

function findOccurrences(scope: Scope): Occurrence[] {
  const isIn = ({ helper, session, at }: Occurrence): boolean =>
    helper ? scope.hasHelper(helper) : !scope.isNarrow && scope.hasSession(session) && inSpan(at, scope.span)
  return scope.families.flatMap(({ analysis }) => analysis.occurrences.filter(isIn))
}

export const occurrencesIn = (scope: Scope): Occurrence[] =>
  scope
    .tally('occurrences', findOccurrences)
    .flat()
    .sort((a, b) => a.at - b.at)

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

type KeyedCell = AgreementCell & { key: string }

function cellOf({ view }: AuditedHelper): KeyedCell {
  const { configured, ran, claimed, status, claim } = view.effort
  return {
    key: `${configured} ${ran} ${claimed} ${status} ${claim}`,
    configured,
    ran,
    claimed,
    status,
    claim,
    helpers: 1,
  }
}

const mergeCells = (cells: KeyedCell[]): KeyedCell[] =>
  mergeByKey(cells, (alike) => ({ ...alike[0]!, helpers: sum(alike, ({ helpers }) => helpers) }))

export function auditView(scope: Scope, limit?: number): AuditView {
  const cells = mergeCells(scope.tally('cells', (part) => mergeCells(part.helpers().map(cellOf))).flat())
  return {
    findings: findingsIn(scope, limit),
    helpers: sum(cells, ({ helpers }) => helpers),
    cells: cells.map(({ key: _key, ...cell }) => cell),
  }
}
