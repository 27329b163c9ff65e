import { asLevel } from '../../../../shared/effort.ts'
import type { Call, EventData } from '../../facts.ts'
import { readReport } from '../text/report.ts'
import { asList, asName, asObject, asText, clip, type Loose } from '../values.ts'

export const EDIT_TOOLS: ReadonlySet<unknown> = new Set(['Edit', 'Write', 'MultiEdit', 'NotebookEdit'])

/** The text of a message or tool result, which is a string or a list of blocks. */
export const textOf = (content: unknown): string =>
  asText(content) ??
  asList(content)
    .flatMap((block) => asText(asObject(block).text) ?? [])
    .join('\n')

export const callOf = (input: Loose, request: string): Call => ({
  request,
  type: asName(input.subagent_type) ?? 'general-purpose',
  description: asName(input.description),
  effort: asLevel(input.effort),
  teammate: input.team_name !== undefined,
})

export const failureOf = (text: string): EventData['result'] => ({
  missingType: /Agent type '([^']{1,200})' not found/.exec(text.slice(0, 400))?.[1],
})

export function resultOf(toolUseResult: unknown): EventData['result'] {
  const { agentId, runId, content } = asObject(toolUseResult)
  const report = readReport(asText(asObject(asList(content).at(-1)).text) ?? '')
  return { agentId: asName(agentId) ?? undefined, runId: asName(runId) ?? undefined, report: report ?? undefined }
}

/** The options of each `agent(…)` step that a workflow script writes out in full. */
export function workflowOf(script: string): EventData['workflow'] {
  const literal = (options: string, key: string): string | null =>
    new RegExp(String.raw`\b${key}['"]?\s?:\s?['"]([^'"]{1,200})['"]`).exec(options)?.[1] ?? null
  const agents = (script.match(/\{[^{}]{0,600}\}/g) ?? [])
    .map((options) => ({ options, label: literal(options, 'label'), effort: asLevel(literal(options, 'effort')) }))
    .filter(({ options, label, effort }) => label && (effort || !/\beffort['"]?\s?[:,}]|\.\.\./.test(options)))
    .map(({ label, effort }) => ({ label, effort }))
  return { agents, mentionsEffort: /\beffort['"]?\s?[:,}]/.test(script) }
}

/** A quoted plain word loses its quotes. Any other quoted or escaped text, of any length, becomes `_`. */
function withoutQuotes(text: string): string {
  const opening = /["'\\]/g
  let [plain, from] = ['', 0]
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const [mark] = match
    let end = match.index + 1
    if (mark !== '\\') while (end < text.length && text[end] !== mark) end += mark === '"' && text[end] === '\\' ? 2 : 1
    const inside = text.slice(match.index + 1, end)
    plain += text.slice(from, match.index) + (/^[\w./~-]{1,300}$/.test(inside) ? inside : '_')
    opening.lastIndex = from = end + 1
  }
  return plain + text.slice(from)
}

/** The simple commands of a shell line, with quoted text and here-documents taken out. */
function shellCommands(command: string): string[][] {
  let terminator: string | null = null
  const outsideHereDocuments = command.split('\n').filter((line) => {
    if (terminator === null) {
      terminator = /<<-? ?['"]?(\w{1,40})/.exec(line)?.[1] ?? null
      return true
    }
    if (line.trim() === terminator) terminator = null
    return false
  })
  return withoutQuotes(outsideHereDocuments.join('\n'))
    .split(/[;&|\n()]+/)
    .map((part) => part.replace(/^\s*timeout\s+\w+\s/, '').split(/\s+/))
    .map((words) => words.filter((word) => word && !/^(\w{1,80}=|then$|do$|time$|env$)/.test(word)))
}

const NOT_SHIPPING = new Set(['--dry-run', '-n', '--help', '-h', '--delete', '--disable-auto'])

const SHIPPING = /push| pr /
const HOLDOUT = /hold-?out|held-?back/i
/** A command with none of these words neither ships nor reads a held-back file. */
export const TELLING_WORDS = new RegExp(`${SHIPPING.source}|${HOLDOUT.source}`, 'i')

/** The words after `git` or `gh`, less options and the values of those that may come first. */
const subcommands = (words: string[]): string[] =>
  words.filter((word, index) => !word.startsWith('-') && !/^-([CcR]|-repo)$/.test(words[index - 1] ?? ''))

export function shipActionOf(command: string): EventData['ship']['action'] | null {
  if (!SHIPPING.test(command)) return null
  for (const [program, ...rest] of shellCommands(command)) {
    if (rest.some((word) => NOT_SHIPPING.has(word))) continue
    const [first, second] = subcommands(rest)
    if (program === 'git' && first === 'push') return 'git push'
    if (program === 'gh' && first === 'pr' && (second === 'create' || second === 'merge')) return `gh pr ${second}`
  }
  return null
}

const REFUSED =
  /\[(remote )?rejected\]|^(fatal|error):|Everything up-to-date|running in background|already exists|not mergeable/m
const TROUBLE = /\bfailed\b|\bdenied\b|access rights|repository exists/i
const ARRIVED = / -> |\/pull\/\d|\bmerged\b/i

/** A pipe or an `||` can hide a failed push's exit code, so the output has a say too. */
export const didShip = (output: string): boolean =>
  !REFUSED.test(output) && (ARRIVED.test(output) || !TROUBLE.test(output))

const printsFiles = ([program = '', ...rest]: string[]): boolean =>
  program === 'git'
    ? subcommands(rest)[0] === 'show' && rest.some((word) => word.includes(':'))
    : /^(cat|head|tail|less|more|bat|nl)$/.test(program)

/** A command is never stored, so of a shell's reads only those of a held-back file are kept. */
export function holdoutReadBy(command: string): string | null {
  if (!HOLDOUT.test(command)) return null
  const read = shellCommands(command)
    .filter((words) => printsFiles(words) && !words.some((word) => word.startsWith('>')))
    .flatMap((words) => words.map((word) => word.replace(/^[^:]{2,80}:/, '')).filter((word) => HOLDOUT.test(word)))[0]
  return read ? clip(read) : null
}
