import { capitalise } from '../../../../shared/format.ts'
import { isRoleVerb, wordsOf } from '../../sources/text/role-cue.ts'
import { FILLER_WORDS, REPAIR_VERBS, ROUND_LABELS, STAGE_LABELS } from '../../sources/text/vocabulary.ts'

const STAGE_LABEL = new RegExp(String.raw`\b(${STAGE_LABELS.join('|')}) ?#?(\d{1,5}(?:\.\d{1,3}){0,3}[a-z]?)\b`, 'i')
const ROUND_LABEL = new RegExp(
  String.raw`\b(?:${ROUND_LABELS.join('|')}) ?#?\d{1,3}\b|\b[rv]\d{1,2}$|[(#]\d{1,3}\)?$`,
  'gi',
)
const FILLERS = new Set([
  ...FILLER_WORDS,
  ...ROUND_LABELS,
  'review',
  'check',
  'failure',
  'failures',
  'feedback',
  'issues',
])

/** What a description says of the work, apart from what is being done to it and which try it is. */
export interface Subject {
  /** "Task 2". */
  label: string | null
  topic: string[]
  isRepair: boolean
  /** The topic as written. */
  name: string
}

const singular = (word: string): string => word.replace(/(?<=\p{L}{3})s$/u, '')

export function subjectOf(description: string): Subject {
  const [, kind, number] = STAGE_LABEL.exec(description) ?? []
  const rest = description.replace(STAGE_LABEL, ' ').replace(ROUND_LABEL, ' ').trim()
  const words = wordsOf(rest)
  const verb = words.findIndex((word) => isRoleVerb(word) || !FILLERS.has(word))
  const hasVerb = isRoleVerb(words[verb] ?? '')
  const topic = words.slice(hasVerb ? verb + 1 : 0).filter((word) => !FILLERS.has(word) && !/^\d+$/.test(word))
  const afterVerb = hasVerb ? rest.slice(rest.toLowerCase().indexOf(words[verb]!) + words[verb]!.length) : rest
  return {
    label: kind ? `${capitalise(kind.toLowerCase())} ${number}` : null,
    topic: topic.map(singular),
    isRepair: hasVerb && REPAIR_VERBS.includes(words[verb]!),
    name:
      topic.length > 0
        ? afterVerb
            .replace(/\(\s?\)/g, '')
            .replace(/^[\s:,–—-]+(the |an? )?/i, '')
            .replace(/[\s:,–—-]{1,9}$/, '')
        : '',
  }
}

/** One must hold the other, as any topic holds an empty one, or they must share half their words. */
export function isSameTopic(a: string[], b: string[]): boolean {
  const [left, right] = [new Set(a), new Set(b)]
  const shared = left.intersection(right).size
  return shared === Math.min(left.size, right.size) || shared * 2 >= left.union(right).size
}
