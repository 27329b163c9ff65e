import type { EventData } from '../../facts.ts'
import { clip } from '../values.ts'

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

/** A line that does nothing but hand a script to another shell. */
const INNER_SHELL = /^(?:ba|z)?sh -l?c (["'])([^"']*)\1$/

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
  const script = outsideHereDocuments.join('\n')
  return withoutQuotes(INNER_SHELL.exec(script)?.[2] ?? script)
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
