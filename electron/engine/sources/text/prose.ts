/** Longer lines are cut before any pattern sees them, which keeps all matching linear in the text. */
const LONGEST_LINE = 400

export interface ProseLine {
  /** As written, less surrounding space. */
  raw: string
  /** Less Markdown emphasis, list marks and leading symbols. */
  text: string
  isItem: boolean
  isHeading: boolean
}

/** The lines in which a helper speaks for itself: not code blocks, quotations or blank lines. */
export function proseLines(reply: string): ProseLine[] {
  const lines: ProseLine[] = []
  let fence: string | null = null
  for (const whole of reply.split('\n')) {
    const line = whole.slice(0, LONGEST_LINE)
    const raw = line.trim()
    const mark = /^(`{3,}(?!.*`)|~{3,})/.exec(raw)?.[0]
    if (fence) {
      if (mark?.startsWith(fence)) fence = null
    } else if (mark) fence = mark
    else if (!raw.startsWith('>') && /[\p{L}\p{N}]/u.test(raw)) {
      const isItem = /^([-*+•]\s|\d{1,3}[.)]\s|\|)/.test(raw)
      const isIndentedCode = !isItem && /^( {4}|\t)/.test(line)
      const text = raw
        .replace(/^\d{1,3}[.)]\s/, '')
        .replace(/\*|__|_$/g, '')
        .replace(/^[^\p{L}\p{N}`"“']+/u, '')
        .trim()
      if (!isIndentedCode) lines.push({ raw, text, isItem, isHeading: raw.startsWith('#') })
    }
  }
  return lines
}

/** "Verdict: PASS" as a lower-case label and its value. A heading with nothing after it has an empty value. */
export function splitLabel(text: string): { label: string; value: string } {
  const [, label = text, value = ''] = /^([^:?=|—–]{1,50}?)(?:[:?=|—–]+| - | is )(.*)$/.exec(text) ?? []
  return { label: label.trim().toLowerCase(), value: value.trim() }
}
