import type { ReactNode } from 'react'
import { Swatch } from '../components/badges.tsx'

export const Legend = ({ items }: { items: { label: string; colour: string; value?: string }[] }): ReactNode => (
  <div className="legend">
    {items.map(({ label, colour, value }, index) => (
      <Swatch key={index} colour={colour}>
        <span className="clip">{label}</span>
        {value && <b>{value}</b>}
      </Swatch>
    ))}
  </div>
)
