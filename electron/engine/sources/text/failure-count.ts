import { splitLabel, type ProseLine } from './prose.ts'
import { isCaseLine, isVerdictLabel } from './verdict.ts'

/** The stated count, or else the failed cases that the report lists. Null when it does neither. */
export function countFailures(lines: ProseLine[]): number | null {
  for (const { text } of lines.toReversed()) {
    const stated = /^(?:failures|failure count|failed cases|failing cases)\s?[:=]\s?(\d{1,5}|none)\b/i.exec(text)?.[1]
    if (stated) return Number(stated) || 0
  }
  // The list of causes names each failed case a second time.
  const causes = lines.findIndex(({ text, isItem }) => !isItem && /^root causes?:?$/i.test(text))
  const cases = (causes < 0 ? lines : lines.slice(0, causes)).filter(
    (line) =>
      (line.isItem || isCaseLine(line) || /^(case|test) \d/i.test(line.text)) &&
      !isVerdictLabel(splitLabel(line.text).label),
  )
  const results = cases.flatMap(
    ({ raw }) => /\b(?:PASS|FAIL|(?:NOT )?ADDRESSED)(?:ED)?\b|[✅❌✓✗]/u.exec(raw)?.[0] ?? [],
  )
  if (results.length > 0) return results.filter((result) => /^(FAIL|NOT|❌|✗)/u.test(result)).length

  const heading = lines.findIndex(({ text }) => /^(failures|failed cases|failing cases):?$/i.test(text))
  if (heading < 0) {
    const counts = lines.flatMap(
      ({ text }) =>
        /\b(\d{1,5})(?: of \d{1,5})?(?: (?:cases?|tests?|checks?))? failed\b/.exec(
          text.replace(/\b(case|test|round) \d+/gi, ''),
        )?.[1] ?? [],
    )
    return counts.length === 1 ? Number(counts[0]) : null
  }
  const below = lines.slice(heading + 1)
  const end = below.findIndex((line) => !line.isItem)
  return (end < 0 ? below.length : end) || null
}
