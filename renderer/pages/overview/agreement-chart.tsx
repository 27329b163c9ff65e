import type { ReactNode } from 'react'
import type { AuditView } from '../../../shared/contract/audit.ts'
import { LEVELS } from '../../../shared/effort.ts'
import { formatCount, plural } from '../../../shared/format.ts'
import { countAxis, slotAxis } from '../../charts/axes.ts'
import { Bars } from '../../charts/bars.tsx'
import { Legend } from '../../charts/legend.tsx'
import { Plot } from '../../charts/plot.tsx'
import { EffortBadge } from '../../components/badges.tsx'
import { ChartCard, type CardProps } from '../../components/card.tsx'
import { Table } from '../../components/table.tsx'
import { countOf, isContradicted } from '../../engine/audit-counts.ts'
import { go } from '../../state/route.ts'

const MEASURES = [
  { key: 'configured', label: 'Configured', colour: 'var(--series-5)' },
  { key: 'ran', label: 'Ran', colour: 'var(--accent)' },
  { key: 'claimed', label: 'Claimed', colour: 'var(--series-1)' },
] as const

function answerOf(audit: AuditView): string {
  const claims = countOf(audit, ({ claim }) => claim === 'confirmed' || claim === 'contradicted')
  const wrong = countOf(audit, isContradicted)
  if (claims === 0) return 'No helper made a claim that the log can test'
  return wrong > 0
    ? `The log contradicts ${formatCount(wrong)} of ${plural(claims, 'claim')}`
    : `The log bears out ${claims === 1 ? 'the one claim' : `all ${plural(claims, 'claim')}`}`
}

export function AgreementChart({ audit, span }: { audit: AuditView } & Pick<CardProps, 'span'>): ReactNode {
  const rows = LEVELS.map((level) => {
    const at = (key: (typeof MEASURES)[number]['key']): number => countOf(audit, (cell) => cell[key] === level)
    return { level, configured: at('configured'), ran: at('ran'), claimed: at('claimed') }
  })
  type Row = (typeof rows)[number]
  const series = MEASURES.map((measure) => ({ ...measure, amounts: rows.map((row) => row[measure.key]) }))
  const open = ({ level }: Row, measure = 'ran'): void => go('/helpers', { [measure]: level })
  const table = (
    <Table
      label="Helpers at each level"
      rows={rows}
      onOpen={open}
      columns={[
        { head: 'Level', cell: ({ level }) => <EffortBadge level={level} /> },
        ...MEASURES.map(({ key, label }) => ({
          head: label,
          cell: (row: Row) => formatCount(row[key]),
          isFigure: true,
        })),
      ]}
    />
  )
  return (
    <ChartCard
      name="Claimed against configured and ran"
      title={answerOf(audit)}
      hint="Helpers at each level: configured, ran and claimed"
      span={span}
      table={table}
    >
      <Plot
        title="Helpers at each level"
        points={rows}
        xAxis={slotAxis(rows, ({ level }) => level)}
        yAxis={countAxis(
          series.flatMap(({ amounts }) => amounts),
          formatCount,
        )}
        describe={(row) => ({
          title: row.level,
          lines: MEASURES.map((measure) => ({ ...measure, value: formatCount(row[measure.key]) })),
        })}
        onOpen={open}
      >
        {(scales) => <Bars {...scales} series={series} isGrouped />}
      </Plot>
      <Legend items={series} />
    </ChartCard>
  )
}
