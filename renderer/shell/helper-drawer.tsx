import type { ReactNode } from 'react'
import { CLAIM_MEANINGS, SOURCE_NAMES } from '../../shared/contract/labels.ts'
import type { HelperDetail, Round } from '../../shared/contract/work.ts'
import { baseName, formatCost, formatCount, formatDuration, formatTime, formatTokens } from '../../shared/format.ts'
import { modelName } from '../../shared/models.ts'
import { ClaimBadge, EffortBadge, StatusBadge, WorcaNote } from '../components/badges.tsx'
import { CopyTables } from '../components/card.tsx'
import { RoleSelect, VerdictSelect } from '../components/corrections.tsx'
import { Loaded } from '../components/loaded.tsx'
import { Modal } from '../components/modal.tsx'
import { Table } from '../components/table.tsx'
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

function Detail({ detail: { helper, rounds, requests, stageId } }: { detail: HelperDetail }): ReactNode {
  const { timezone } = useFilters()
  const { effort } = helper
  return (
    <>
      <div className="levels">
        <div>
          <span className="label">Configured</span>
          <EffortBadge level={effort.configured} />
          <span className="hint">{effort.configuredBy ? `by ${SOURCE_NAMES[effort.configuredBy]}` : 'not known'}</span>
        </div>
        <div>
          <span className="label">Ran</span>
          <EffortBadge level={effort.ran} />
          <span className="hint">{effort.ran ? 'from the log' : 'not in the log'}</span>
        </div>
        <div>
          <span className="label">Claimed</span>
          <ClaimBadge effort={effort} />
          <span className="hint">{effort.claim === 'none' ? 'no claim' : effort.claim}</span>
        </div>
        <div>
          <span className="label">Shown</span>
          <EffortBadge level={effort.shown} />
          <span className="hint">{effort.shown ? 'by /tasks' : 'no /tasks screen'}</span>
        </div>
      </div>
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
      <h3>{rounds.length === 1 ? 'Its round' : `Its ${rounds.length} rounds`}</h3>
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
            { head: 'Input', cell: ({ tokens }) => formatCount(tokens.input), isFigure: true },
            {
              head: 'Output',
              cell: ({ tokens, lowerBound }) => (lowerBound ? '≥ ' : '') + formatCount(tokens.output),
              isFigure: true,
            },
            {
              head: 'Cache write',
              cell: ({ tokens }) => formatCount(tokens.cacheWrite5m + tokens.cacheWrite1h),
              isFigure: true,
            },
            { head: 'Cache read', cell: ({ tokens }) => formatCount(tokens.cacheRead), isFigure: true },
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
