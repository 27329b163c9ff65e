import { X } from 'lucide-react'
import type { ReactNode } from 'react'

export type Choice<T extends string = string> = readonly [value: T, label: string]

interface ChoiceProps<T extends string> {
  label: string
  value: T
  choices: readonly Choice<T>[]
  onChange: (value: T) => void
}

/** With `value` among them: a select shows its first choice in place of a value that it lacks. */
export const including = (choices: Choice[], value: string, nameOf = (): string => value): Choice[] =>
  choices.some(([known]) => known === value) ? choices : [...choices, [value, nameOf()]]

export const Options = ({ choices }: { choices: readonly Choice[] }): ReactNode =>
  choices.map(([value, text]) => (
    <option key={value} value={value}>
      {text}
    </option>
  ))

export function Select<T extends string>({
  label,
  value,
  choices,
  onChange,
  isSet,
}: ChoiceProps<T> & { isSet?: boolean }): ReactNode {
  return (
    <select
      aria-label={label}
      className={isSet ? 'set' : undefined}
      value={value}
      onChange={({ target }) => onChange(target.value as T)}
    >
      <Options choices={choices} />
    </select>
  )
}

export function Segments<T extends string>({ label, value, choices, onChange }: ChoiceProps<T>): ReactNode {
  return (
    <div className="segments" role="group" aria-label={label}>
      {choices.map(([key, text]) => (
        <button key={key} aria-pressed={key === value} onClick={() => onChange(key)}>
          {text}
        </button>
      ))}
    </div>
  )
}

export function Checkbox({
  label,
  checked,
  onChange,
}: {
  label: string
  checked: boolean
  onChange: (checked: boolean) => void
}): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} /> {label}
    </label>
  )
}

export const FilterChip = ({ onRemove, children }: { onRemove: () => void; children: ReactNode }): ReactNode => (
  <button className="chip" title="Remove this filter" onClick={onRemove}>
    {children} <X />
  </button>
)
