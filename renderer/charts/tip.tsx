import type { ReactNode } from 'react'
import { Swatch } from '../components/badges.tsx'

export interface TipText {
  title: string
  lines: { label: string; colour?: string; value: string }[]
}

export const Tip = ({ title, lines }: TipText): ReactNode => (
  <div className="tip">
    <b>{title}</b>
    {lines.map(({ label, colour, value }, index) => (
      <div key={index}>
        {colour ? <Swatch colour={colour}>{label}</Swatch> : <span>{label}</span>}
        <span>{value}</span>
      </div>
    ))}
  </div>
)
