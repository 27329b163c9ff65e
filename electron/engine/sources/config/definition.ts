import { isMap, isScalar, parseDocument, type Document } from 'yaml'
import { readLevel } from '../../../../shared/effort.ts'
import { LIMITS } from '../../../../shared/limits.ts'
import type { Definition } from '../../facts.ts'
import { asCount, asName, clip } from '../values.ts'

export interface Frontmatter {
  document: Document
  /** The YAML that was parsed. It has the file's lines, one for one, from the second on. */
  yaml: string
}

/** Claude Code takes tabs as indentation and `description: Use when: …` as text, although YAML does neither. */
const loosen = (yaml: string): string =>
  yaml
    .replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length))
    .replace(/^([\w-]{1,80}): ([^"'|>\r\n][^\r\n]*)/gm, (line, key: string, value: string) =>
      /: |^[@`*&!%{[]/.test(value) ? `${key}: ${JSON.stringify(value)}` : line,
    )

export function readFrontmatter(text: string): Frontmatter | null {
  const start = /^---[ \t]{0,80}\r?\n/.exec(text)?.[0].length
  const end = start === undefined ? -1 : text.indexOf('\n---', start - 1)
  if (end < 0) return null
  if (end > LIMITS.frontmatterCharacters) return null
  // The YAML parser takes quadratic time over lone carriage returns.
  const written = text.slice(start, end + 1).replace(/\r(?!\n)/g, ' ')
  for (const yaml of [written, loosen(written)]) {
    const document = parseDocument(yaml, { uniqueKeys: false })
    if (document.errors.length === 0 && isMap(document.contents)) return { document, yaml }
  }
  return null
}

export interface Entry {
  key: string
  value: unknown
  /** Counted from 1, in the file. */
  line: number
  lastLine: number
}

export function entriesOf({ document, yaml }: Frontmatter): Entry[] {
  const lineAt = (offset: number): number => yaml.slice(0, offset).split('\n').length + 1
  const pairs = isMap(document.contents) ? document.contents.items : []
  return pairs.slice(0, 200).flatMap(({ key, value }) => {
    if (!isScalar(key) || !key.range) return []
    const end = (value as { range?: number[] } | null)?.range?.[1] ?? key.range[1]
    return [
      {
        key: String(key.value),
        value: isScalar(value) ? value.value : undefined,
        line: lineAt(key.range[0]),
        lastLine: lineAt(end - 1),
      },
    ]
  })
}

/** `effortLevel`, `Effort`, `reasoning_effort`, `efort`: meant as the effort key, and ignored. */
const looksLikeEffortKey = (key: string): boolean =>
  /^(reasoning|thinking)?ef{1,3}(or|ro|o|r)t(level)?$/.test(key.toLowerCase().replace(/[_ -]/g, ''))

function effortOf(entries: Entry[]): Pick<Definition, 'effort' | 'mistake' | 'line'> {
  const entry = entries.findLast(({ key }) => key === 'effort') ?? entries.find(({ key }) => looksLikeEffortKey(key))
  if (!entry) return { effort: null, mistake: null, line: null }
  const value = String(entry.value ?? '')
  const effort = entry.key !== 'effort' ? null : /^\d+$/.test(value) ? 'none' : readLevel(value)
  const isUsable = effort !== null && effort !== 'none'
  return { effort, mistake: isUsable ? null : clip(`${entry.key}: ${value}`.trim()), line: entry.line }
}

export interface DefinitionPlace extends Pick<Definition, 'kind' | 'scope'> {
  /** A skill's folder, or an agent's file less `.md`. */
  fallbackName: string
  /** "plugin:" or "plugin:subfolder:" for a plugin's agents. */
  prefix?: string
  inSkill?: boolean
}

export function readDefinition(
  text: string,
  { kind, scope, fallbackName, prefix = '', inSkill }: DefinitionPlace,
): Definition {
  const frontmatter = readFrontmatter(text)
  const entries = frontmatter ? entriesOf(frontmatter) : []
  const valueOf = (name: string): unknown => entries.findLast(({ key }) => key === name)?.value
  const name = asName(valueOf('name'))
  const needsName = kind === 'agent' && scope !== 'plugin'
  return {
    kind,
    scope,
    name: prefix + (name ?? fallbackName),
    ...effortOf(entries),
    model: asName(valueOf('model')),
    maxTurns: asCount(valueOf('maxTurns')) || null,
    forks: valueOf('context') === 'fork',
    notLoaded: inSkill
      ? 'in-skill'
      : !needsName
        ? null
        : !frontmatter
          ? 'no-frontmatter'
          : name && entries.some(({ key }) => key === 'description')
            ? null
            : 'no-name',
  }
}
