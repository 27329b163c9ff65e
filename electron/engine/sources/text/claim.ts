import { readLevel, type Level } from '../../../../shared/effort.ts'
import { splitLabel, type ProseLine } from './prose.ts'

export interface ClaimStatement {
  /** Null when the words are vague. */
  level: Level | null
  words: string
}

const LEVEL = String.raw`(?:x-?high|extra[ -]high|max(?:imum)?|high|medium|med|low)\b`
const LEVEL_ANYWHERE = new RegExp(String.raw`\b${LEVEL}`, 'g')
const OPENS_WITH_LEVEL = new RegExp(
  String.raw`^(?:(?:i (?:believe|think)(?: it was| i ran at)?|(?:i )?ran at|probably|likely) )?${LEVEL}(?!-(?!ish)[a-z])(?=$| ?[^\w\s]| (?:effort|reasoning|to|or|as|per|from|i)\b)`,
)
const DOUBT =
  /\b(?:not sure|unsure|uncertain|unknown|not certain|unconfirmed|no way|(?:can ?not|can't|don't|do not|unable to|not) (?:\w+ )?(?:know|tell|see|confirm|determine|verify|visible|set))/
const WORK_ESTIMATE =
  /\b(?:minutes?|mins?|hours?|hrs?|days?|weeks?|sprints?|points?|lines?|loc)\b|\d ?[hd]\b|\bto (?:fix|implement|add)\b/

const EFFORT_LABEL =
  /^(?:my |self-reported |actual )?(reasoning |thinking )?effort( level| setting)?( used| (?:i (?:believe i )?)?ran at| \(.*\))?$/
/** Beside one of these, "Effort: low" rates a piece of work. */
const RATING_LABEL =
  /^(?:impact|priority|severity|risk|value|benefit|complexity|cost|fix|suggested fix|roi|pros|cons|trade-?offs?|recommendation)$/

/** What may follow a level that is one of effort: not "high-contrast mode" or "max. concurrency". */
const AS_EFFORT = String.raw`(?=[.!?)]*$| \(|[ -](?:effort|reasoning|thinking)\b|(?:[-/–]| to | or )${LEVEL})`
const RAN_AT = new RegExp(
  String.raw`(?:^(?=ran)|\bi(?: was|'m| am| have)? |\bthis (?:\w+ )?(?:was )?)(?:ran|running|operated|operating|run)(?: this(?: \w+)?)? (?:at|on|with) (?:an? )?(?:(?:reasoning )?effort(?: level)?:? )?(${LEVEL}${AS_EFFORT}.*)`,
)
const MY_EFFORT = new RegExp(
  String.raw`\bmy (?:reasoning )?effort(?: level| setting)? (?:was|is)(?: set to)? (${LEVEL}.*)`,
)
const AFTER_VERDICT = new RegExp(
  String.raw`(?<=^(?:verdict\W{1,3})?(?:pass|fail)\W{1,3})effort: (${LEVEL}${AS_EFFORT}.*)`,
)
const ABOUT_OWN_EFFORT = /\b(?:(?:what|which) (?:reasoning )?effort(?: level)? i|my (?:own )?(?:reasoning )?effort)\b/
const SUPPOSED = /\b(?:if|whether|asked|told|should|would|unless)\b/

const namesAnotherLevel = (text: string): boolean => new Set(text.match(LEVEL_ANYWHERE)).size > 1

function levelOf(value: string): Level | null {
  if (DOUBT.test(value) || namesAnotherLevel(value) || /^\w+(?:-ish|\+|\?)/.test(value)) return null
  const word = value.match(LEVEL_ANYWHERE)?.[0] ?? ''
  return readLevel(word.replace(/^(x-|extra[ -])/, 'x').replace('maximum', 'max'))
}

function labelledClaim(lines: ProseLine[], index: number): ClaimStatement | null {
  const line = lines[index]!
  const { label, value: inline } = splitLabel(line.text)
  const match = EFFORT_LABEL.exec(label)
  if (!match) return null
  const below = inline ? undefined : lines[index + 1]
  const value = (below?.text ?? inline)
    .toLowerCase()
    .replace(/[`"“”]/g, '')
    .replaceAll('’', "'")
    .trim()
  if (WORK_ESTIMATE.test(value) || /\b(?:impact|priority|risk)\b/.test(value)) return null
  if (!OPENS_WITH_LEVEL.test(value) && !DOUBT.test(value) && !namesAnotherLevel(value.slice(0, 40))) return null

  const isAboutItself = /reasoning|thinking|ran at|used|self|^my/.test(label)
  const isAtEdge = index < 3 || index >= lines.length - 5
  const isRating = lines
    .slice(Math.max(0, index - 2), index + 3)
    .some(({ text }) => RATING_LABEL.test(splitLabel(text).label))
  const isFrontmatter =
    line.raw.startsWith('effort:') &&
    lines
      .slice(Math.max(0, index - 2), index + 3)
      .some(({ raw }) => /^(name|model|description|tools):|(file|frontmatter|\.md`?):$/.test(raw))
  if (!isAboutItself && (!isAtEdge || isRating || isFrontmatter)) return null
  return { level: levelOf(value), words: below ? `${line.text} ${below.text}` : line.raw }
}

function spokenClaim(line: ProseLine): ClaimStatement | null {
  const unquoted = line.text
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/`[^`]*`|"[^"]*"|“[^”]*”|(?<!\w)'[^']*'(?!\w)/g, '…')
  const match = RAN_AT.exec(unquoted) ?? MY_EFFORT.exec(unquoted) ?? AFTER_VERDICT.exec(unquoted)
  if (match?.[1] && (match.index > 0 || /effort|^i\b/.test(unquoted))) {
    const before = unquoted.slice(0, match.index)
    if (DOUBT.test(before)) return { level: null, words: line.raw }
    return SUPPOSED.test(before) ? null : { level: levelOf(match[1]), words: line.raw }
  }
  return ABOUT_OWN_EFFORT.test(unquoted) && DOUBT.test(unquoted) ? { level: null, words: line.raw } : null
}

/** What a helper says of its own effort. Several "Effort:" lines rate several pieces of work, and are no claim. */
export function readClaim(lines: ProseLine[]): ClaimStatement | null {
  const effortLines = lines.filter(({ text }) => EFFORT_LABEL.test(splitLabel(text).label))
  const labelled = lines.flatMap((_, index) => labelledClaim(lines, index) ?? [])
  const isOwnLine =
    effortLines.length === 1 ||
    (effortLines.at(-1)?.isItem === false && effortLines.at(-1) === lines.at(-1) && effortLines[0]?.isItem)
  if (labelled.length > 0 && isOwnLine) return labelled.at(-1)!
  return lines.flatMap((line) => spokenClaim(line) ?? []).at(-1) ?? null
}
