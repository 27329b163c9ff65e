import { useState, type ReactNode } from 'react'
import { Card } from '../../components/card.tsx'
import { Checkbox } from '../../components/inputs.tsx'
import { WriteButton } from '../../components/write-button.tsx'
import { call } from '../../engine/calls.ts'

export function Kit({ project }: { project: string | undefined }): ReactNode {
  const [overwrite, setOverwrite] = useState(false)
  const install = (where: string | undefined) => (token?: string) =>
    call('installKit', { project: where, overwrite, token })
  return (
    <Card
      title="The loop kit"
      hint="A skill, a builder on low and a checker on high. Start it with /build-and-verify, or say “build on low, verify on high”."
    >
      <div className="row">
        <WriteButton disabled={!project} title="Install the loop kit" write={install(project)}>
          Install in this project…
        </WriteButton>
        <WriteButton title="Install the loop kit for all projects" write={install(undefined)}>
          Install for all projects…
        </WriteButton>
        <Checkbox label="Replace kit files that I have changed" checked={overwrite} onChange={setOverwrite} />
      </div>
    </Card>
  )
}
