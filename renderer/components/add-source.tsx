import type { ReactNode } from 'react'
import { isDesktop } from '../engine/bridge.ts'
import { callDesktop } from '../engine/calls.ts'
import { save } from '../state/preferences.ts'
import { attempt } from '../state/toasts.ts'
import { FormButton } from './form-dialog.tsx'

const SOURCE_FORMS = {
  claudeFolder: {
    title: 'Add a Claude folder',
    hint: 'The folder that holds "projects", such as another user\'s or a container\'s .claude.',
  },
  worcaProject: { title: 'Add a worca project', hint: 'The folder that holds ".worca".' },
}

/** The system's folder picker in the desktop app; in a browser, the path is typed. */
export function AddSource({
  kind,
  ...button
}: {
  kind: keyof typeof SOURCE_FORMS
  className?: string
  children: ReactNode
}): ReactNode {
  const add = async (path: string | null | undefined): Promise<void> =>
    path ? save({ kind, key: path, value: true }, 'Folder added') : undefined
  if (isDesktop)
    return <button {...button} onClick={() => attempt(callDesktop('pickPath', { kind: 'folder' }).then(add))} />
  return (
    <FormButton
      {...button}
      form={{
        ...SOURCE_FORMS[kind],
        action: 'Add',
        fields: [{ name: 'path', label: 'Folder' }],
        onSubmit: ({ path }) => add(path),
      }}
    />
  )
}
