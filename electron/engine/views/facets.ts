import { ascending, descending, unique } from '../../../shared/collections.ts'
import type { Facets } from '../../../shared/contract/usage.ts'
import { sessionName } from '../analysis/entries.ts'
import type { Ledger } from '../analysis/ledger.ts'
import { usedModels } from '../analysis/names.ts'
import type { Scope } from '../analysis/scope.ts'

function choicesOf(ledger: Ledger): Omit<Facets, 'session' | 'stage'> {
  const sessions = ledger.shelves.toSorted(descending(({ lastAt }) => lastAt)).flatMap((shelf) => shelf.sampleSessions)
  return {
    projects: [...ledger.projectLabels]
      .map(([key, label]) => ({ key, label }))
      .sort(ascending(({ label }) => label.toLowerCase())),
    latestProject: sessions[0]?.project ?? null,
    models: [...ledger.remember(usedModels)].sort(),
    machines: unique(sessions.map(({ source }) => source.machine)).sort(),
  }
}

export function facetsView({ ledger, picks: { family, session, stage } }: Scope): Facets {
  const named = family?.sessions.find(({ id }) => id === session)
  return {
    ...ledger.remember(choicesOf),
    session: named ? sessionName(named) : null,
    stage: (stage && family?.analysis.stages.find(({ id }) => id === stage)?.name) || null,
  }
}
