import { useMutation } from '@tanstack/react-query'
import { useRef, useState, type ComponentProps, type ReactNode } from 'react'
import { isDesktop } from '../engine/bridge.ts'
import { callDesktop } from '../engine/calls.ts'
import { attempt } from '../state/toasts.ts'
import { including, Options, type Choice } from './inputs.tsx'
import { Modal } from './modal.tsx'
import { Failure } from './notice.tsx'

export interface Field {
  name: string
  label: string
  type?: 'number' | 'date' | 'datetime-local'
  choices?: Choice[]
  /** In the desktop app, adds a button that opens the system's picker. */
  picks?: 'folder' | 'file' | 'new-file'
  initial?: string | number
  placeholder?: string
  isOptional?: boolean
  isHalf?: boolean
}

/** An empty field is undefined. */
export type Values = Record<string, string | undefined>

export interface Form {
  title: string
  hint?: string
  action?: string
  fields: Field[]
  onSubmit: (values: Values) => Promise<unknown>
}

function Input({
  field: { name, label, type, choices, picks, initial, placeholder, isOptional, isHalf },
}: {
  field: Field
}): ReactNode {
  const input = useRef<HTMLInputElement>(null)
  const pick = async (): Promise<void> => {
    input.current!.value = (await callDesktop('pickPath', { kind: picks!, name: placeholder })) ?? input.current!.value
  }
  const common = { name, defaultValue: initial, required: !isOptional }
  return (
    <div className={isHalf ? 'field half' : 'field'}>
      <label>
        <span className="label">
          {label}
          {isOptional && ' (optional)'}
        </span>
        {choices ? (
          <select {...common}>
            <Options choices={initial === undefined ? choices : including(choices, String(initial))} />
          </select>
        ) : (
          <input
            ref={input}
            {...common}
            type={type}
            placeholder={placeholder}
            autoComplete="off"
            {...(type === 'number' && { min: 0, step: 'any' })}
          />
        )}
      </label>
      {picks && isDesktop && (
        <button type="button" onClick={() => attempt(pick())}>
          Browse…
        </button>
      )}
    </div>
  )
}

/** It stays open with the engine's message if the values are refused. */
export function FormDialog({
  title,
  hint,
  action = 'Save',
  fields,
  onSubmit,
  onClose,
}: Form & { onClose: () => void }): ReactNode {
  const { mutate, error, isPending } = useMutation({ mutationFn: onSubmit, onSuccess: onClose })
  return (
    <Modal title={title} hint={hint} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault()
          mutate(
            Object.fromEntries(
              [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value).trim() || undefined]),
            ),
          )
        }}
      >
        {fields.map((field) => (
          <Input key={field.name} field={field} />
        ))}
        {error && <Failure message={error.message} />}
        <div className="actions">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button className="primary" disabled={isPending}>
            {action}
          </button>
        </div>
      </form>
    </Modal>
  )
}

export function FormButton({ form, ...button }: Omit<ComponentProps<'button'>, 'form'> & { form: Form }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  return (
    <>
      <button {...button} onClick={() => setOpen(true)} />
      {isOpen && <FormDialog {...form} onClose={() => setOpen(false)} />}
    </>
  )
}
