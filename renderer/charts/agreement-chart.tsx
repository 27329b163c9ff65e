import type { ReactNode } from 'react'
import { Bar, BarChart, CartesianGrid, XAxis, YAxis } from 'recharts'
import { sum } from '../../shared/collections.ts'
import type { AgreementCell, AuditView } from '../../shared/contract/audit.ts'
import { LEVELS, type Level } from '../../shared/effort.ts'
import { capitalise, formatCount, plural } from '../../shared/format.ts'
import { EffortBadge } from '../components/badges.tsx'
import { ChartCard, type CardProps } from '../components/card.tsx'
import { Table } from '../components/table.tsx'
import { go } from '../state/route.ts'
import { AXIS, FILLS_CARD, GRID, Legend, STILL, Tip } from './parts.tsx'

const MEASURES = [
  { key: 'configured', colour: 'var(--series-5)' },
  { key: 'ran', colour: 'var(--accent)' },
  { key: 'claimed', colour: 'var(--series-1)' },
] as const

export const countOf = ({ cells }: AuditView, fits: (cell: AgreementCell) => boolean): number =>
  sum(cells, (cell) => (fits(cell) ? cell.helpers : 0))

function answerOf(audit: AuditView): string {
  const claims = countOf(audit, ({ claim }) => claim === 'confirmed' || claim === 'contradicted')
  const wrong = countOf(audit, ({ claim }) => claim === 'contradicted')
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
  const table = (
    <Table
      label="Helpers at each level"
      rows={rows}
      onOpen={({ level }) => go('/helpers', { ran: level })}
      columns={[
        { head: 'Level', cell: ({ level }) => <EffortBadge level={level} /> },
        ...MEASURES.map(({ key }) => ({
          head: capitalise(key),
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
      <BarChart {...FILLS_CARD} title="Helpers at each level" data={rows} barGap={2} barCategoryGap="24%">
        <CartesianGrid {...GRID} />
        <XAxis {...AXIS} dataKey="level" interval={0} />
        <YAxis {...AXIS} width={40} tickCount={4} interval={0} allowDecimals={false} tickFormatter={formatCount} />
        <Tip<Row>
          describe={(row) => [
            row.level,
            MEASURES.map(({ key, colour }) => ({ label: capitalise(key), colour, value: formatCount(row[key]) })),
          ]}
        />
        {MEASURES.map(({ key, colour }) => (
          <Bar
            {...STILL}
            key={key}
            dataKey={key}
            fill={colour}
            maxBarSize={18}
            radius={[3, 3, 0, 0]}
            onClick={({ payload }) => go('/helpers', { [key]: (payload as { level: Level }).level })}
          />
        ))}
      </BarChart>
      <Legend items={MEASURES.map(({ key, colour }) => ({ label: capitalise(key), colour }))} />
    </ChartCard>
  )
}
