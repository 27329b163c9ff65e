import type { ReactNode } from 'react'
import type { Track } from '../../../shared/contract/work.ts'
import { baseName, formatCount, formatRatio, formatTime, plural } from '../../../shared/format.ts'
import { modelName } from '../../../shared/models.ts'
import { VerdictLegend } from '../../charts/verdict-dot.tsx'
import { Card, ChartCard } from '../../components/card.tsx'
import { Loaded } from '../../components/loaded.tsx'
import { Empty } from '../../components/notice.tsx'
import { Stat, Stats } from '../../components/stat.tsx'
import { StepTable } from '../../components/step-table.tsx'
import { ShowMore } from '../../components/table.tsx'
import { useCall } from '../../engine/calls.ts'
import { useLimit } from '../../state/limit.ts'
import { hrefTo, useFilters } from '../../state/route.ts'
import { TrackChart, TrackTable } from './track-chart.tsx'

function TrackCard({ track }: { track: Track }): ReactNode {
  const { timezone } = useFilters()
  const { name, steps, project, model, asked, stageId } = track
  const [first, last] = [steps[0]!, steps.findLast(({ kind }) => kind === 'up') ?? steps.at(-1)!]
  const outcome = last.nextVerdict ? `, and the next check ${last.nextVerdict === 'pass' ? 'passed' : 'failed'}` : ''
  const about = [
    baseName(project),
    formatTime(first.at, 'moment', timezone),
    `${asked ? 'levels that worca asked for' : 'levels'} on the ladder of ${modelName(model ?? 'its model')}`,
  ]
  return (
    <ChartCard
      name={`${name}, ${about[1]}`}
      title={`${name}: ${first.from} to ${last.to}${outcome}`}
      hint={about.join(' · ')}
      actions={stageId && <a href={hrefTo('/rounds', { stage: stageId })}>Rounds</a>}
      table={<TrackTable track={track} />}
    >
      <div className="track">
        <TrackChart track={track} />
        <div>
          <StepTable steps={steps} />
        </div>
      </div>
    </ChartCard>
  )
}

export function EscalationsPage(): ReactNode {
  const query = useFilters()
  const [limit, raiseLimit] = useLimit(4, query)
  const result = useCall('escalations', { query, limit })
  return (
    <Loaded result={result}>
      {({ count, checked, passed, tracks, trackCount }) =>
        trackCount === 0 ? (
          <Card title="Effort never stepped up">
            <Empty>
              <span>
                An escalation is a build that runs higher after a FAIL, a worca loopback, or a raise of your own with
                /effort. A <a href={hrefTo('/policy')}>reactive policy</a> escalates for you.
              </span>
            </Empty>
          </Card>
        ) : (
          <>
            <Stats>
              <Stat
                label="Escalations"
                value={formatCount(count)}
                hint={`in ${plural(trackCount, 'stage or session', 'stages and sessions')}`}
              />
              <Stat
                label="Passed the next check"
                value={formatRatio(checked ? passed / checked : null)}
                hint={`${formatCount(passed)} of ${formatCount(checked)} that were checked`}
              />
              <div className="card stat">
                <span className="label">On the charts</span>
                <VerdictLegend />
              </div>
            </Stats>
            <div className="grid">
              {tracks.toReversed().map((track) => (
                <TrackCard key={track.id} track={track} />
              ))}
            </div>
            <ShowMore shown={tracks.length} count={trackCount} onMore={raiseLimit} />
          </>
        )
      }
    </Loaded>
  )
}
