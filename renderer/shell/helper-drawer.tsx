import type { ReactNode } from 'react'
import type { EffortAudit } from '../../shared/contract/audit.ts'
import { CLAIM_MEANINGS, SOURCE_NAMES } from '../../shared/contract/labels.ts'
import type { HelperDetail, Round } from '../../shared/contract/work.ts'
import {
  baseName,
  formatCost,
  formatCount,
  formatDuration,
  formatTime,
  formatTokens,
  plural,
} from '../../shared/format.ts'
import { modelName } from '../../shared/models.ts'
import { ClaimBadge, EffortBadge, StatusBadge, WorcaNote } from '../components/badges.tsx'
import { CopyTables } from '../components/copy-tables.tsx'
import { RoleSelect, VerdictSelect } from '../components/corrections.tsx'
import { Loaded } from '../components/loaded.tsx'
import { Modal } from '../components/modal.tsx'
import { Table } from '../components/table.tsx'
import { TOKEN_COLUMNS } from '../components/token-columns.ts'
import { useCall } from '../engine/calls.ts'
import { change, hrefTo, NO_FILTERS, useFilters } from '../state/route.ts'

function RoundCard({ round }: { round: Round }): ReactNode {
  const { roleWords, verdictWords, rootCause, worca } = round
  return (
    <dl className="facts boxed">
      <dt>Role</dt>
      <dd>
        <RoleSelect round={round} /> <span className="quiet">{roleWords}</span>
      </dd>
      <dt>Verdict</dt>
      <dd>
        <VerdictSelect round={round} /> <span className="quiet">{verdictWords ?? 'Its report gives none'}</span>
      </dd>
      {rootCause && (
        <>
          <dt>Root cause</dt>
          <dd>{rootCause}</dd>
        </>
      )}
      {worca && (
        <>
          <dt>Effort</dt>
          <dd>
            <EffortBadge level={worca.level} asked /> <WorcaNote effort={worca} />
          </dd>
        </>
      )}
    </dl>
  )
}

function Levels({ effort }: { effort: EffortAudit }): ReactNode {
  const { configured, configuredBy, ran, claim, shown } = effort
  const box = (name: string, badge: ReactNode, hint: string): ReactNode => (
    <div>
      <span className="label">{name}</span>
      {badge}
      <span className="hint">{hint}</span>
    </div>
  )
  return (
    <div className="levels">
      {box(
        'Configured',
        <EffortBadge level={configured} />,
        configuredBy ? `by ${SOURCE_NAMES[configuredBy]}` : 'not known',
      )}
      {box('Ran', <EffortBadge level={ran} />, ran ? 'from the log' : 'not in the log')}
      {box('Claimed', <ClaimBadge effort={effort} />, claim === 'none' ? 'no claim' : claim)}
      {box('Shown', <EffortBadge level={shown} />, shown ? 'by /tasks' : 'no /tasks screen')}
    </div>
  )
}

function Detail({ detail: { helper, rounds, requests, stageId } }: { detail: HelperDetail }): ReactNode {
  const { timezone } = useFilters()
  const { effort } = helper
  const run = stageId ? 'round' : 'run'
  return (
    <>
      <Levels effort={effort} />
      <p>
        <StatusBadge effort={effort} /> {effort.explanation}
      </p>
      {effort.claimWords && (
        <p className="quiet">
          It wrote “{effort.claimWords}”. {CLAIM_MEANINGS[effort.claim]}.
        </p>
      )}
      <dl className="facts">
        <dt>Type</dt>
        <dd>
          {helper.type ?? 'not known'}
          {helper.model && ` on ${modelName(helper.model)}`}
        </dd>
        <dt>Started</dt>
        <dd>
          {formatTime(helper.startedAt, 'full', timezone)}, for{' '}
          {formatDuration(Date.parse(helper.endedAt) - Date.parse(helper.startedAt))}
        </dd>
        <dt>Spent</dt>
        <dd>
          {formatCost(helper)}, {formatTokens(helper, formatCount)} tokens
        </dd>
        <dt>Part of</dt>
        <dd className="row">
          <a href={hrefTo('/', { ...NO_FILTERS, project: helper.project })}>{baseName(helper.project)}</a>
          <a href={hrefTo('/helpers', { ...NO_FILTERS, session: helper.sessionId })}>its session</a>
          {stageId && <a href={hrefTo('/rounds', { ...NO_FILTERS, stage: stageId })}>its stage</a>}
        </dd>
        <dt>Id</dt>
        <dd>
          <code>{helper.id}</code>
          {helper.parentId && (
            <>
              , launched by <code>{helper.parentId}</code>
            </>
          )}
        </dd>
      </dl>
      <h3>Its {rounds.length === 1 ? run : plural(rounds.length, run)}</h3>
      {rounds.map((round) => (
        <RoundCard key={round.id} round={round} />
      ))}
      <section>
        <div className="row">
          <h3 className="grow">Requests</h3>
          <CopyTables />
        </div>
        <Table
          label="Requests"
          rows={requests}
          columns={[
            { head: 'Time', cell: ({ at }) => formatTime(at, 'seconds', timezone) },
            {
              head: 'Effort',
              cell: ({ effort: level, effortAsked }) => <EffortBadge level={level} asked={effortAsked} />,
            },
            ...TOKEN_COLUMNS,
            { head: 'Cost', cell: (request) => formatCost(request), isFigure: true },
          ]}
        />
      </section>
    </>
  )
}

export function HelperDrawer({ helperKey }: { helperKey: string }): ReactNode {
  const detail = useCall('helper', { key: helperKey }, { keepsLast: false })
  return (
    <Modal
      title={detail.data?.helper.description ?? 'Helper'}
      kind="drawer"
      onClose={() => change({ helper: undefined }, { replaces: true })}
    >
      <Loaded result={detail}>{(data) => <Detail detail={data} />}</Loaded>
    </Modal>
  )
}
