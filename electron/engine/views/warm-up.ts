import { GROUPINGS } from '../../../shared/contract/usage.ts'
import type { Ledger } from '../analysis/ledger.ts'
import { Scope } from '../analysis/scope.ts'
import type { Shelf } from '../analysis/shelf.ts'
import { auditView } from './audit.ts'
import { escalationsView } from './escalations.ts'
import { roundsView } from './rounds.ts'
import { timelineView } from './timeline.ts'
import { usageView } from './usage.ts'

/** A page works out this many shelves by itself without a wait. */
const FEW_SHELVES = 2

/** The Overview's come first. */
const VIEWS: ((scope: Scope) => unknown)[] = [
  (scope) => timelineView(scope, 'role'),
  (scope) => roundsView(scope, 0),
  (scope) => auditView(scope, 0),
  (scope) => escalationsView(scope, 0),
  ...GROUPINGS.map((by) => (scope: Scope) => usageView(scope, by, 0)),
  ...(['model', 'project', 'effort'] as const).map((split) => (scope: Scope) => timelineView(scope, split)),
]

const warmed = new WeakSet<Shelf>()

/** Short steps that work out what the pages will ask for, so that the shelves have it ready. */
export function warmUpSteps({ shelves }: Ledger): ((ledger: Ledger) => unknown)[] {
  const cold = shelves.filter((shelf) => !warmed.has(shelf))
  for (const shelf of cold) warmed.add(shelf)
  if (cold.length <= FEW_SHELVES) return []
  return [
    // The digests of a shelf that has been replaced since may be gone.
    ...cold.map(
      (shelf) => (ledger: Ledger) => ledger.shelves.includes(shelf) && shelf.families.map(({ analysis }) => analysis),
    ),
    ...VIEWS.map((view) => (ledger: Ledger) => view(new Scope(ledger, {}))),
  ]
}
