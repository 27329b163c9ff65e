import { useState, type ReactNode } from 'react'
import type { EngineStatus } from '../../../shared/contract/setup.ts'
import { plural } from '../../../shared/format.ts'
import { Card } from '../../components/card.tsx'
import { FormButton, FormDialog, type Form } from '../../components/form-dialog.tsx'
import { useProjects } from '../../components/project-picker.tsx'
import { call } from '../../engine/calls.ts'
import { mergeBackup, switchSample } from '../../state/database.ts'
import { attempt, toast } from '../../state/toasts.ts'

const BACK_UP: Form = {
  title: 'Back up the history',
  action: 'Back up',
  fields: [
    {
      name: 'file',
      label: 'To the file',
      picks: 'new-file',
      placeholder: 'effortscope-backup.db',
      initial: '~/effortscope-backup.db',
    },
  ],
  onSubmit: async ({ file = '' }) => toast({ text: `Wrote ${(await call('backup', { file })).file}` }),
}

const MERGE: Form = {
  title: 'Merge a backup',
  hint: "It adds that file's history to this one. Merging it twice changes nothing.",
  action: 'Merge',
  fields: [{ name: 'file', label: 'Backup file', picks: 'file' }],
  onSubmit: ({ file = '' }) => mergeBackup(file),
}

export function Data({ status: { dataDir, sample } }: { status: EngineStatus }): ReactNode {
  const projects = useProjects()
  const [confirmation, setConfirmation] = useState<Form>()
  const forget: Form = {
    title: 'Forget part of the history',
    hint: 'Name a project, a session, a period, or several. You see how much that is before anything is deleted.',
    action: 'Next',
    fields: [
      { name: 'project', label: 'Project', choices: [['', 'Any'], ...projects], isOptional: true, isHalf: true },
      { name: 'session', label: 'Session id', isOptional: true, isHalf: true },
      { name: 'since', label: 'From', type: 'date', isOptional: true, isHalf: true },
      { name: 'until', label: 'To', type: 'date', isOptional: true, isHalf: true },
    ],
    async onSubmit(query) {
      const { requests, sessions } = await call('forget', { query, confirmed: false })
      const amount = `${plural(requests, 'request')} in ${plural(sessions, 'session')}`
      setConfirmation({
        title: `Forget ${amount}?`,
        hint: 'This cannot be undone. They stay out although their logs remain, and the automatic backups are replaced.',
        action: 'Forget',
        fields: [],
        onSubmit: () => call('forget', { query, confirmed: true }).then(() => toast({ text: `Forgot ${amount}` })),
      })
    },
  }
  return (
    <Card title="Your data" hint={`Numbers, ids, names and descriptions, in ${dataDir}. Nothing leaves this machine.`}>
      <div className="row">
        <FormButton form={BACK_UP}>Back up…</FormButton>
        <FormButton form={MERGE}>Merge a backup…</FormButton>
        <FormButton form={forget}>Forget…</FormButton>
        {!sample && <button onClick={() => attempt(switchSample(true))}>Try sample data</button>}
      </div>
      {confirmation && <FormDialog {...confirmation} onClose={() => setConfirmation(undefined)} />}
    </Card>
  )
}
