import { useMutation } from '@tanstack/react-query'
import type { ComponentProps, ReactNode } from 'react'
import type { WritePreview } from '../../shared/contract/setup.ts'
import { toast } from '../state/toasts.ts'
import { Modal } from './modal.tsx'
import { Empty, Failure } from './notice.tsx'

function Changes({ preview: { files, notes } }: { preview: WritePreview }): ReactNode {
  return (
    <>
      {files.length === 0 && <Empty>There is nothing to change.</Empty>}
      {files.map(({ path, isNew, changes }) => (
        <div key={path} className="diff">
          <div className="diff-file">
            {isNew ? 'Create' : 'Change'} <code>{path}</code>
          </div>
          {changes.map(({ key, from, to }) => (
            <div key={key}>
              {from !== null && (
                <del>
                  − {key}: {from}
                </del>
              )}
              {to !== null && (
                <ins>
                  + {key}: {to}
                </ins>
              )}
            </div>
          ))}
        </div>
      ))}
      {notes.map((note) => (
        <p key={note} className="hint">
          {note}
        </p>
      ))}
    </>
  )
}

/** Every write to the user's files goes through this: a preview of the changed keys, then their say. */
export function WriteButton({
  title,
  write,
  ...button
}: ComponentProps<'button'> & { title: string; write: (token?: string) => Promise<WritePreview> }): ReactNode {
  const step = useMutation({
    mutationFn: write,
    onSuccess({ written, files }) {
      if (!written) return
      step.reset()
      toast({ text: `Wrote ${files.length === 1 ? files[0]!.path : `${files.length} files`}` })
    },
  })
  const { data: preview, error } = step
  return (
    <>
      <button {...button} onClick={() => step.mutate(undefined)} />
      {(error || preview?.written === false) && (
        <Modal
          title={title}
          hint="Only these keys change. A backup goes to Effortscope's data folder."
          onClose={step.reset}
        >
          {error ? <Failure message={error.message} /> : <Changes preview={preview!} />}
          <div className="actions">
            <button onClick={step.reset}>Cancel</button>
            <button
              className="primary"
              disabled={preview?.files.length === 0}
              onClick={() => step.mutate(preview?.token)}
            >
              {error ? 'Preview again' : 'Write'}
            </button>
          </div>
        </Modal>
      )}
    </>
  )
}
