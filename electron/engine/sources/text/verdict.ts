import type { Verdict } from '../../../../shared/contract/work.ts'
import { asList, asObject, asText, parseObject } from '../values.ts'
import { splitLabel, type ProseLine } from './prose.ts'
import { BARE_VERDICTS, VERDICT_LABELS, VERDICT_WORDS } from './vocabulary.ts'

type Reading = Verdict | 'unclear'
type Strength = keyof typeof VERDICT_LABELS | 'bare' | 'opening'

interface Statement {
  reading: Reading
  words: string
}

const STRONGEST_FIRST: Strength[] = ['final', 'verdict', 'part', 'bare', 'loose', 'opening']

const STRENGTH_OF_LABEL = new Map(
  Object.entries(VERDICT_LABELS).flatMap(([strength, labels]) => labels.map((label) => [label, strength as Strength])),
)

export const isVerdictLabel = (label: string): boolean => STRENGTH_OF_LABEL.has(label)

/** A verdict word ends its phrase: "Pass rate 40%" and "Ready for review" are none. */
const PHRASE_END = String.raw`(?=$|\s?[^\p{L}\p{N}\s]|\s\d|\s(?:with|on|because|due|after|since)\b)`
const VALUE_PATTERNS = Object.entries(VERDICT_WORDS).map(
  ([reading, phrases]) => [reading as Reading, new RegExp(`^(?:${phrases.join('|')})${PHRASE_END}`, 'u')] as const,
)

const normalise = (value: string): string =>
  value
    .toLowerCase()
    .replace(/(?<=\p{L})[_-](?=\p{L})/gu, ' ')
    .replace(/^[^\p{L}\p{N}]+/u, '')

const YES_OR_NO = new RegExp(`^(yes|no)${PHRASE_END}`, 'u')
/** These labels also open ordinary sentences: "Recommendation: reject empty names", "Overall: clean, but slow". */
const EVERYDAY_LABELS = new Set([...VERDICT_LABELS.loose, 'overall', 'overall assessment'])
const ENDS_THE_SENTENCE = /^(?:[^\p{L}\p{N}]*$|[.!:;] | ?[—–]| - | \([^)]*\)\W*$| with )/u

function readValue(value: string, label = ''): Reading | null {
  const text = normalise(value)
  const answer = label.startsWith('ready to') && YES_OR_NO.exec(text)?.[1]
  if (answer) return answer === 'yes' ? 'pass' : 'fail'
  const [reading, pattern] = VALUE_PATTERNS.find(([, candidate]) => candidate.test(text)) ?? []
  if (!reading || !pattern) return null
  const rest = text.replace(pattern, '')
  if (EVERYDAY_LABELS.has(label) && !/^\P{L}*\p{Lu}{2}/u.test(value) && !ENDS_THE_SENTENCE.test(rest)) return null
  const alsoFails = reading === 'pass' && /(?<!\d |[Nn]o )\bFAIL\b(?!:? 0)/.test(value)
  const [, some, all] = /^\D{0,9}(\d{1,5}) ?(?:of|\/|out of) ?(\d{1,5})/.exec(rest) ?? []
  const isPartial = reading === 'pass' && Number(some) < Number(all)
  return alsoFails || isPartial || /^(\?| ?(→|->|=>))/.test(rest) ? 'unclear' : reading
}

const standsAlone = (text: string): string => normalise(text).replace(/[^\p{L}\p{N}]{1,8}$/u, '')

function labelledStatement(line: ProseLine, next: ProseLine | undefined): [Strength, Statement] | null {
  const { label, value } = splitLabel(
    line.text.replace(/^round \d{1,3} (?=verdict)/i, '').replace(/^VERDICT (?=PASS|FAIL)/, 'VERDICT: '),
  )
  const strength = STRENGTH_OF_LABEL.get(label.replace(/ ?\(.*\)$/, ''))
  if (!strength) return null
  if (value || !next) {
    const reading = readValue(value, label) ?? (strength === 'verdict' ? 'unclear' : null)
    return reading && [strength, { reading, words: line.raw }]
  }
  const below = splitLabel(next.text)
  const reading = isVerdictLabel(below.label) ? readValue(below.value, below.label) : readValue(next.text, label)
  return reading && [strength, { reading, words: `${line.text} ${next.text}` }]
}

function unlabelledStatement(line: ProseLine, atEdge: boolean): [Strength, Statement] | null {
  const reading = readValue(line.text)
  if (!reading || line.text.startsWith('`') || line.text.startsWith('"')) return null
  const statement = { reading, words: line.raw }
  if (/✅ ?\W{0,2}Spec compliant|❌ ?\W{0,2}Issues found/i.test(line.raw.slice(0, 30))) return ['part', statement]
  if (line.isItem) return null
  // A heading such as "Passed" usually opens a list of cases; only capitals make it a verdict.
  const isCapitals = line.text === line.text.toUpperCase()
  const isSection = !isCapitals && (line.isHeading || line.text.endsWith(':'))
  const alone = standsAlone(line.text)
  if (!isSection && (BARE_VERDICTS.includes(alone) || (isCapitals && alone === 'issues found')))
    return ['bare', statement]
  return atEdge && /^(PASS|FAIL|APPROVE)(ED|D)?(?:[.:,!]? ?[-—–.:,] | \(\d)/.test(line.text)
    ? ['opening', statement]
    : null
}

/** A verdict that takes back an earlier one, in the middle of a line. The two then disagree, and the report gives none. */
function correction(line: ProseLine): [Strength, Statement] | null {
  const text = /\b(?:correction|revised|updated|changed to|actually)\W{1,4}(verdict\b.*)/i.exec(line.text)?.[1]
  return text ? labelledStatement({ ...line, text }, undefined) : null
}

export const isCaseLine = (line: ProseLine): boolean => /^(PASS|FAIL)(ED)?\b./.test(line.text)

/** A report's overall verdict. Statements of equal strength that disagree are per-case results, and give none. */
export function readProseVerdict(lines: ProseLine[]): Statement | null {
  const listsCases = lines.filter(isCaseLine).length > 1
  const found = lines.flatMap((line, index) => {
    const atEdge = !listsCases && (index === 0 || index >= lines.length - 2)
    const isMidSentence = /\p{L}$/u.test(lines[index - 1]?.raw ?? '') && /^\p{Ll}/u.test(lines[index + 1]?.raw ?? '')
    const statement =
      labelledStatement(line, lines[index + 1]) ??
      correction(line) ??
      (isMidSentence ? null : unlabelledStatement(line, atEdge))
    return statement ? [statement] : []
  })
  const strength = STRONGEST_FIRST.find((candidate) => found.some(([own]) => own === candidate))
  const statements = found.filter(([own]) => own === strength).map(([, statement]) => statement)
  const last = statements.at(-1)
  if (!last) return null
  if (strength === 'part') return statements.find(({ reading }) => reading !== 'pass') ?? last
  if (strength === 'loose' && statements.length > 1) return null
  return statements.every(({ reading }) => reading === last.reading) ? last : null
}

/** A reply that is one JSON object, as worca's checking agents give. */
export function readJsonVerdict(reply: string): Statement | null {
  const text = reply
    .trim()
    .replace(/^```json\s|```$/g, '')
    .trim()
  const { passed, verdict, outcome, issues, summary } = asObject(text.startsWith('{') && parseObject(text))
  if (typeof passed === 'boolean') return { reading: passed ? 'pass' : 'fail', words: `passed: ${passed}` }
  const said = asText(verdict) ?? asText(outcome)
  const reading = said && readValue(said.slice(0, 100), 'outcome')
  if (reading) return { reading, words: `${asText(verdict) ? 'verdict' : 'outcome'}: ${said}` }
  const severities = asList(issues).map((issue) => String(asObject(issue).severity))
  const isGraded = severities.every((severity) => /^(critical|major|minor|suggestion)$/.test(severity))
  if (said || !Array.isArray(issues) || !asText(summary) || !isGraded) return null
  const blocking = severities.filter((severity) => severity === 'critical' || severity === 'major').length
  return { reading: blocking > 0 ? 'fail' : 'pass', words: `critical or major issues: ${blocking}` }
}
