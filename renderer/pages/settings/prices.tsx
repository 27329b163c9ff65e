import type { ReactNode } from 'react'
import { formatUsd } from '../../../shared/format.ts'
import { MODEL_TABLE, modelName, MODELS, type Rates } from '../../../shared/models.ts'
import { TOKEN_KINDS, TOKEN_LABELS } from '../../../shared/spend.ts'
import { Notice } from '../../components/notice.tsx'
import { PreferenceCard } from '../../components/preference-card.tsx'
import { Table, type Column } from '../../components/table.tsx'
import { useCall } from '../../engine/calls.ts'

const rateColumns = <Row,>(ratesOf: (row: Row) => Rates): Column<Row>[] =>
  TOKEN_KINDS.map((kind) => ({
    head: TOKEN_LABELS[kind],
    cell: (row) => formatUsd(ratesOf(row)[kind], 'fineDollars'),
    isFigure: true,
  }))

const LIST_PRICES = [...MODELS].flatMap(([id, { prices }]) =>
  prices.filter(({ until }) => !until).map(({ rates }) => ({ id, rates })),
)

export function Prices(): ReactNode {
  const unpriced = useCall('usage', { query: {}, by: 'model', limit: 0 }).data?.totals.unpricedModels ?? []
  return (
    <PreferenceCard
      kind="price"
      noun="price"
      title="Prices"
      hint={`Dollars per million tokens. Yours win over the list prices of ${MODEL_TABLE.asOf}, and apply to all history.`}
      isEditable
      columns={[
        { head: 'Model', cell: ([, { model }]) => model, isText: true },
        {
          head: 'In force',
          cell: ([, { from, until }]) =>
            [from && `from ${from}`, until && `before ${until}`].filter(Boolean).join(', ') || 'always',
        },
        ...rateColumns<[string, { rates: Rates }]>(([, { rates }]) => rates),
      ]}
      fields={(old) => [
        {
          name: 'model',
          label: 'Model id, as logged',
          initial: old?.[1].model ?? unpriced[0],
          placeholder: 'claude-opus-5-6',
        },
        { name: 'from', label: 'From', type: 'date', initial: old?.[1].from, isOptional: true, isHalf: true },
        { name: 'until', label: 'Before', type: 'date', initial: old?.[1].until, isOptional: true, isHalf: true },
        ...TOKEN_KINDS.map((kind) => ({
          name: kind,
          label: TOKEN_LABELS[kind],
          type: 'number' as const,
          initial: old?.[1].rates[kind],
          isHalf: true,
        })),
      ]}
      toRow={({ model = '', from, until, ...rates }) => [
        `${model}:${from ?? ''}`,
        {
          model,
          from,
          until,
          rates: Object.fromEntries(TOKEN_KINDS.map((kind) => [kind, Number(rates[kind])])) as Rates,
        },
      ]}
    >
      {unpriced.length > 0 && (
        <Notice tone="warn">
          <span>No price for {unpriced.join(', ')}.</span>
        </Notice>
      )}
      <details>
        <summary>List prices</summary>
        <Table
          label="List prices"
          rows={LIST_PRICES}
          columns={[
            { head: 'Model', cell: ({ id }) => modelName(id) },
            { head: 'Id', cell: ({ id }) => id, isText: true },
            ...rateColumns<{ rates: Rates }>(({ rates }) => rates),
          ]}
        />
      </details>
    </PreferenceCard>
  )
}
