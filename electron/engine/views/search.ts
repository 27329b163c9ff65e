import type { SearchHit } from '../../../shared/contract/usage.ts'
import { baseName, formatTime } from '../../../shared/format.ts'
import type { Ledger } from '../analysis/ledger.ts'

const HITS_OF_A_KIND = 8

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
