import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { useStore } from '../state/store.ts'
import { dismissToast, toastStore } from '../state/toasts.ts'

export function Toasts(): ReactNode {
  return (
    <section className="toasts" aria-label="Messages" aria-live="polite">
      {useStore(toastStore).map(({ id, text, isError, action }) => (
        <div key={id} className={isError ? 'toast bad' : 'toast'}>
          <span>{text}</span>
          {action && (
            <button className="plain" onClick={action.run}>
              {action.label}
            </button>
          )}
          <button className="icon" aria-label="Close this message" onClick={() => dismissToast(id)}>
            <X />
          </button>
        </div>
      ))}
    </section>
  )
}
