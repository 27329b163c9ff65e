import { plainText } from '../../../shared/plain-text.ts'
import type { RoundReport } from './model.ts'
import { sectionsOf, summaryOf, type Table } from './sections.ts'

/** Also stops what GitHub makes of plain text: links, mentions, issue references and maths. */
const escape = (text: string): string =>
  plainText(text)
    .replace(/[\\`*_[\]<>|~&]|\$(?!\d)|:(?=\/\/)|(?<=\bwww)\./gi, '\\$&')
    .replace(/[@#](?=\w)/g, '$&\u2060')

function tableOf({ columns, rows }: Table): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`
  return [
    line(columns.map(({ head }) => head)),
    line(columns.map(({ kind }) => (kind === 'figure' ? '--:' : '---'))),
    ...rows.map((row) => line(row.map(escape))),
  ].join('\n')
}

export function toMarkdown(report: RoundReport): string {
  const sections = sectionsOf(report).flatMap(({ heading, sentences, tables, isList }) => [
    `## ${heading}`,
    ...tables.map(tableOf),
    ...(sentences.length > 0 ? [sentences.map((sentence) => (isList ? '- ' : '') + escape(sentence)).join('\n')] : []),
  ])
  return `${[`# ${escape(report.title)}`, summaryOf(report).map(escape).join(' '), ...sections].join('\n\n')}\n`
}
