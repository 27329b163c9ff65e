import { ascending } from '../../../shared/collections.ts'

import type { Facets, SearchHit } from '../../../shared/contract/usage.ts'
import { baseName, formatTime } from '../../../shared/format.ts'
import { sessionName } from '../analysis/entries.ts'
import type { Ledger } from '../analysis/ledger.ts'

import type { Scope } from '../analysis/scope.ts'

const HITS_OF_A_KIND = 8

function choicesOf({ families, projectLabels }: Ledger): Omit<Facets, 'session' | 'stage'> {
  const [models, machines] = [new Set<string>(), new Set<string>()]
  let latest = families[0]
  for (const family of families) {
    for (const { model } of family.entries) models.add(model)
    for (const { source } of family.sessions) machines.add(source.machine)
    if (family.lastAt > latest!.lastAt) latest = family
  }
  return {
    projects: [...projectLabels]
      .map(([key, label]) => ({ key, label }))
      .sort(ascending(({ label }) => label.toLowerCase())),
    latestProject: latest?.sessions[0]?.project ?? null,
    models: [...models].sort(),
    machines: [...machines].sort(),
  }
}

export function facetsView({ ledger, families: [family], session, stage }: Scope): Facets {
  const named = family?.sessions.find(({ id }) => id === session)
  return {
    ...ledger.remember(choicesOf),
    session: named ? sessionName(named) : null,
    stage: (stage && family?.analysis.stages.find(({ id }) => id === stage)?.name) || null,
  }
}

/** A test for text that holds every typed word. */
export function matcherFor(typed: string): (...texts: (string | null)[]) => boolean {
  const words = typed.normalize('NFC').toLowerCase().split(/\s+/).filter(Boolean)
  return (...texts) => {
    const text = texts.join(' ').toLowerCase()
    return words.every((word) => text.includes(word))
  }
}

/** Newest first. */
export function searchView({ families, projectLabels }: Ledger, text: string): SearchHit[] {
  const matches = matcherFor(text)
  const detailOf = ({ project, startedAt }: { project: string; startedAt: string }): string =>
    `${baseName(project)} · ${formatTime(startedAt)}`
  const newestFirst = () => families.toReversed().values()
  const projects = projectLabels.entries().filter(([key]) => matches(key))
  const stages = newestFirst()
    .flatMap(({ analysis }) => analysis.stages.toReversed())
    .filter(({ name }) => matches(name))
  const helpers = newestFirst()
    .flatMap(({ analysis }) => analysis.helpers.toReversed())
    .filter(({ view }) => matches(view.description, view.type, view.id))
  return [
    ...projects.take(HITS_OF_A_KIND).map(([key, label]): SearchHit => ({ kind: 'project', key, label, detail: key })),
    ...stages
      .take(HITS_OF_A_KIND)
      .map((stage): SearchHit => ({ kind: 'stage', key: stage.id, label: stage.name, detail: detailOf(stage) })),
    ...helpers.take(HITS_OF_A_KIND).map(({ view }): SearchHit => ({
      kind: 'helper',
      key: view.key,
      label: view.description ?? view.id,
      detail: detailOf(view),
    })),
  ]
}
