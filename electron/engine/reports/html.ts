import { sum } from '../../../shared/collections.ts'
import { formatCost } from '../../../shared/format.ts'
import { plainText } from '../../../shared/plain-text.ts'
import { sumSpend } from '../../../shared/spend.ts'
import styles from './report.css?raw'
import type { RoundReport } from './model.ts'
import { sectionsOf, summaryOf, type Section, type Table } from './sections.ts'
import { partsOf } from './totals.ts'

const escape = (text: string): string =>
  plainText(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)

interface Bar {
  label: string
  figure: string
  parts: [role: string, value: number][]
}

const MOST_BARS = 24
const CHART = { width: 760, labelWidth: 210, barWidth: 470, rowHeight: 24 }

function barChart(title: string, bars: Bar[], legend = ''): string {
  const { width, labelWidth, barWidth, rowHeight } = CHART
  const longest = Math.max(...bars.map(({ parts }) => sum(parts, ([, value]) => value))) || 1
  const rows = bars.map(({ label, figure, parts }, index) => {
    let x = labelWidth
    const marks = parts.map(([role, value]) => {
      const length = (value / longest) * barWidth
      x += length
      return `<rect class="${role}" x="${(x - length).toFixed(1)}" y="4" width="${Math.max(0, length - 1).toFixed(1)}" height="15" rx="2"/>`
    })
    const name = [...label].length > 30 ? `${[...label].slice(0, 29).join('')}…` : label
    const texts = `<text x="${labelWidth - 10}" y="16" text-anchor="end">${escape(name)}</text><text x="${(x + 6).toFixed(1)}" y="16">${escape(figure)}</text>`
    return `<g transform="translate(0 ${index * rowHeight})">${marks.join('')}${texts}</g>`
  })
  return `<figure><figcaption>${title}${legend}</figcaption><svg role="img" aria-label="${title}" viewBox="0 0 ${width} ${bars.length * rowHeight}">${rows.join('')}</svg></figure>`
}

function chartOf(chart: Section['chart'], report: RoundReport): string {
  if (chart === 'parts') {
    return barChart(
      'Cost of each part, in dollars',
      partsOf(report).map(({ role, name, ...spend }) => ({
        label: name,
        figure: formatCost(spend),
        parts: [[role, spend.costUsd ?? 0]],
      })),
    )
  }
  if (chart !== 'stages' || report.stages.length === 0) return ''
  const bars = report.stages.slice(-MOST_BARS).map(({ name, build, verify }): Bar => ({
    label: name,
    figure: formatCost(sumSpend([build, verify])),
    parts: [
      ['build', build.costUsd ?? 0],
      ['verify', verify.costUsd ?? 0],
    ],
  }))
  const which = report.stages.length > MOST_BARS ? `the last ${MOST_BARS} stages` : 'each stage'
  return barChart(
    `Cost of ${which}, in dollars`,
    bars,
    '<span class="key build">Build</span><span class="key verify">then verify</span>',
  )
}

const TONES: ReadonlyMap<string, string> = new Map([
  ['PASS', 'good'],
  ['Passed', 'good'],
  ['FAIL', 'bad'],
  ['Failing', 'bad'],
])

function tableOf({ columns, rows }: Table): string {
  const cell = (tag: string, text: string, kind = ''): string =>
    `<${tag}${kind && ` class="${kind}"`}>${escape(text)}</${tag}>`
  const head = columns.map((column) => cell('th', column.head, column.kind)).join('')
  const body = rows
    .map(
      (row) =>
        `<tr>${row.map((text, index) => cell('td', text, columns[index]!.kind ?? TONES.get(text))).join('')}</tr>`,
    )
    .join('\n')
  return `<div class="table"><table><thead><tr>${head}</tr></thead><tbody>\n${body}\n</tbody></table></div>`
}

export function toHtml(report: RoundReport): string {
  const sections = sectionsOf(report).map(({ heading, chart, tables, sentences, isList }) => {
    const prose = sentences
      .map((sentence) => (isList ? `<li>${escape(sentence)}</li>` : `<p>${escape(sentence)}</p>`))
      .join('')
    return `<section><h2>${heading}</h2>${chartOf(chart, report)}${tables.map(tableOf).join('\n')}${isList ? `<ul>${prose}</ul>` : prose}</section>`
  })
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escape(report.title)}</title><style>${styles}</style></head>
<body><main><h1>${escape(report.title)}</h1><p class="summary">${summaryOf(report).map(escape).join(' ')}</p>
${sections.join('\n')}
</main></body></html>
`
}
