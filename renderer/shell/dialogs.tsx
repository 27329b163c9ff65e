import type { ReactNode } from 'react'
import { closeDialog, useParameters } from '../state/route.ts'
import { ExportDialog } from './export-dialog.tsx'
import { HelperDrawer } from './helper-drawer.tsx'
import { Palette } from './palette.tsx'
import { TasksDialog } from './tasks-dialog.tsx'

/** Whatever the address opens over the page. */
export function Dialogs(): ReactNode {
  const { helper, dialog } = useParameters()
  return (
    <>
      {helper && <HelperDrawer helperKey={helper} />}
      {dialog === 'search' && <Palette onClose={closeDialog} />}
      {dialog === 'export' && <ExportDialog onClose={closeDialog} />}
      {dialog === 'tasks' && <TasksDialog onClose={closeDialog} />}
    </>
  )
}
