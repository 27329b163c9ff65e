import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { plural } from '../../../shared/format.ts'
import { modelName } from '../../../shared/models.ts'
import { EffortBadge } from '../../components/badges.tsx'
import { Card } from '../../components/card.tsx'
import { Empty } from '../../components/notice.tsx'
import { useProjectPicker } from '../../components/project-picker.tsx'
import { Table } from '../../components/table.tsx'
import { useCall } from '../../engine/calls.ts'
import { Fix } from './fix.tsx'

export function Doctor(): ReactNode {
  const { project, picker } = useProjectPicker()
  const { data, error } = useCall('doctor', { project: project ?? '' }, { enabled: project !== undefined })
  const verdict =
    !data || error ? '' : `: ${data.problems.length > 0 ? plural(data.problems.length, 'problem') : 'no problems'}`
  return (
    <Card
      name="Doctor"
      title={`Before the next run${verdict}`}
      hint="From today's files and this app's environment. Run “effortscope doctor” in your shell to check its variables too."
      actions={picker}
    >
      {error && <Empty>{error.message}</Empty>}
      {data && !error && (
        <>
          <ul className="list findings">
            {data.problems.map((problem, index) => (
              <li key={index} className="finding">
                <TriangleAlert className="bad" />
                <div className="grow">
                  <h3>{problem.message}</h3>
                  <Fix {...problem} />
                </div>
              </li>
            ))}
          </ul>
          <Table
            label="What each agent would run at"
            rows={[{ name: 'Main thread', ...data.main }, ...data.agents]}
            columns={[
              { head: 'Agent', cell: ({ name }) => name },
              { head: 'Model', cell: ({ model }) => modelName(model) },
              { head: 'Would run at', cell: ({ level }) => <EffortBadge level={level} /> },
              { head: 'Why', cell: ({ why }) => why, isText: true },
            ]}
          />
        </>
      )}
    </Card>
  )
}
