import { Ellipsis } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import type { ReactNode } from 'react'

export type Choice<T extends string = string> = readonly [value: T, label: string]

interface ChoiceProps<T extends string> {
  label: string
  value: T
  choices: readonly Choice<T>[]
  onChange: (value: T) => void
}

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
      {choices.map(([key, text]) => (
        <option key={key} value={key}>
          {text}
        </option>
      ))}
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

export function Menu({
  label,
  items,
}: {
  label: string
  items: ([text: string, run: () => void] | false)[]
}): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="icon" aria-label={label}>
        <Ellipsis />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal container={document.querySelector('main')}>
        <DropdownMenu.Content className="menu" align="end" sideOffset={4}>
          {items
            .filter((item) => item !== false)
            .map(([text, run]) => (
              <DropdownMenu.Item key={text} onSelect={run}>
                {text}
              </DropdownMenu.Item>
            ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}
