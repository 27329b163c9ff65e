import { X } from 'lucide-react'
import { Dialog } from 'radix-ui'
import { useState, type ReactNode } from 'react'

interface ModalProps {
  title: string
  hint?: string
  kind?: 'form' | 'wide' | 'drawer' | 'palette'
  onClose: () => void
  children: ReactNode
}

/** Open for as long as it is rendered. Focus goes back to where it was. */
export function Modal({ title, hint, kind = 'form', onClose, children }: ModalProps): ReactNode {
  const [opener] = useState(document.activeElement as HTMLElement | null)
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content
          className={`modal ${kind}`}
          {...(hint ? {} : { 'aria-describedby': undefined })}
          onCloseAutoFocus={() => opener?.focus({ preventScroll: true })}
          onInteractOutside={(event) => (event.target as Element).closest('.toast') && event.preventDefault()}
        >
          <div className={kind === 'palette' ? 'unseen' : 'modal-head'}>
            <Dialog.Title>{title}</Dialog.Title>
            {hint && <Dialog.Description className="hint">{hint}</Dialog.Description>}
          </div>
          {children}
          {kind !== 'palette' && (
            <Dialog.Close className="icon modal-close" aria-label="Close">
              <X />
            </Dialog.Close>
          )}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  )
}
