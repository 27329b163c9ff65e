import { isMap, isScalar, parseDocument, type Document } from 'yaml'
import { LIMITS } from '../../../../shared/limits.ts'

interface Frontmatter {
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
  if (end < 0 || end > LIMITS.frontmatterCharacters) return null
  // The YAML parser takes quadratic time over lone carriage returns.
  const written = text.slice(start, end + 1).replace(/\r(?!\n)/g, ' ')
  for (const yaml of [written, loosen(written)]) {
    const document = parseDocument(yaml, { uniqueKeys: false })
    if (document.errors.length === 0 && isMap(document.contents)) return { document, yaml }
  }
  return null
}

export interface Field {
  key: string
  value: unknown
  /** Counted from 1, in the file. */
  line: number
  lastLine: number
}

export function fieldsOf({ document, yaml }: Frontmatter): Field[] {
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
