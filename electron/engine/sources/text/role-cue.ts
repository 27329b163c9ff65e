import type { RoleCue } from '../../facts.ts'
import {
  FILLER_WORDS,
  KNOWN_TYPES,
  LOOKUP_OPENINGS,
  LOOP_TYPES,
  NOT_CODE,
  PLAN_FOLLOWERS,
  PLAN_NOUNS,
  REVIEW_NOUNS,
  ROLE_NOUNS,
  ROLE_VERBS,
  ROUND_LABELS,
  STAGE_LABELS,
} from './vocabulary.ts'

const ROLE_OF_VERB = new Map(ROLE_VERBS.flatMap(([role, verbs]) => verbs.map((verb) => [verb, role])))
const LEADING_LABEL = new RegExp(
  String.raw`^\W{0,4}(?:${[...STAGE_LABELS, ...ROUND_LABELS, 'wave'].join('|')}) ?#?\d[\w.]{0,8}\W{1,4}`,
  'i',
)
const ENDS_A_NOUN = new RegExp(String.raw`^(?:|\d+|of|for|on|${[...STAGE_LABELS, ...ROUND_LABELS].join('|')})$`)
const LEAD_INS = new Set([
  'please',
  'now',
  're',
  'final',
  'quick',
  'quickly',
  'independently',
  'independent',
  'fresh',
  'carefully',
  'thoroughly',
  'double',
])

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
export const isRoleVerb = (word: string): boolean => ROLE_OF_VERB.has(word)

function cueFromNouns(all: string[]): RoleCue | null {
  const words = PLAN_FOLLOWERS.includes(all.at(-1) ?? '') ? all.filter((word) => !PLAN_NOUNS.includes(word)) : all
  for (const [role, nouns] of ROLE_NOUNS) {
    const word = nouns.find((noun) => words.includes(noun))
    if (word) return { role, word }
  }
  return null
}

const withoutPlugin = (type: string): string => type.slice(type.lastIndexOf(':') + 1)

export const isLoopType = (type: string | null): boolean => LOOP_TYPES.includes(withoutPlugin(type ?? ''))

/** From a custom agent type's name. */
export function cueFromType(type: string): RoleCue | null {
  const name = withoutPlugin(type)
  const known = KNOWN_TYPES.get(name)
  return known ? { role: known, word: name } : cueFromNouns(wordsOf(name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')))
}

/** "Review the migration plan" is about a plan; "Review the code against the plan" is not. */
function isAboutPlan(object: string[]): boolean {
  const at = object.findIndex((word) => PLAN_NOUNS.includes(word))
  const before = object.slice(0, at)
  const isTheObject = at === object.length - 1 || FILLER_WORDS.includes(object[at + 1] ?? '')
  return at >= 0 && isTheObject && !before.some((word) => /^(against|per|from|to|with|matches|vs|follows)$/.test(word))
}

/** From the leading verb of a description or a sentence, after any label such as "Phase 2:". */
export function cueFromVerb(text: string): RoleCue | null {
  const all = wordsOf(text.replace(LEADING_LABEL, '').replace(LEADING_LABEL, ''))
  const [word = '', ...object] = all.slice(
    Math.max(
      0,
      all.findIndex((candidate) => !LEAD_INS.has(candidate)),
    ),
  )
  const role = ROLE_OF_VERB.get(word)
  if (!role) {
    // "Security audit of the parser" is a check; "Document audit log" is not.
    const noun = object
      .slice(0, 2)
      .find((candidate, at) => REVIEW_NOUNS.includes(candidate) && ENDS_A_NOUN.test(object[at + 1] ?? ''))
    return noun && !/^(run|read|get|fetch|post|collect|summari[sz]e|after|before)$/.test(word)
      ? { role: 'verify', word: noun }
      : null
  }
  if (role === 'verify' && word === 'check' && LOOKUP_OPENINGS.includes(object[0] ?? '')) return null
  const subject = object.find((candidate) => !/^(the|an?)$/.test(candidate)) ?? ''
  // "Create the PR" and "Build verification" change no code; "Build list view" does.
  const isNamedWork =
    object.at(-1) === subject ||
    /^(of|on|for|description|message|request|body)$/.test(object[object.indexOf(subject) + 1] ?? '')
  if (role === 'build' && NOT_CODE.includes(subject) && isNamedWork)
    return { role: 'other', word: `${word} … ${subject}` }
  // In "Review page: add a rating" and "Test-drive the login", the first word is no verb of checking.
  if (
    role === 'verify' &&
    (object[0] === 'drive' || /\w: ?(implement|add|create)\b/i.test(text)) &&
    !STAGE_LABELS.includes(subject)
  )
    return null
  const plans = (role === 'verify' || /^(write|create|make|update)$/.test(word)) && isAboutPlan(object)
  return plans ? { role: 'plan', word: `${word} … plan` } : { role, word }
}

/** From the opening of a brief: who the helper is told it is, or else the first verb. */
export function cueFromBrief(brief: string): RoleCue | null {
  const opening = brief
    .slice(0, 400)
    .replace(/^The coordinator sent a message[^\n]*\n/, '')
    .trim()
  const persona = /^\W{0,4}you(?: are|'re) (?:an?|the) ([^.,\n]{1,50})/i.exec(opening)?.[1]
  if (persona) return cueFromNouns(wordsOf(persona).filter((word) => /(er|or|ect|ic|qa)$/.test(word)))
  const cue = cueFromVerb(/^[^.\n]*/.exec(opening)?.[0] ?? '')
  // "Review these findings and fix them" is no check.
  return cue?.role === 'verify' && /\b(and|then|please|to) fix\b|[.:\n] ?fix\b/i.test(opening) ? null : cue
}
