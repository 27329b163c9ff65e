import { Check, ChevronRight, X } from 'lucide-react'
import { Fragment, useState, type ReactNode } from 'react'
import { failureTrend, ROLE_NAMES } from '../../../shared/contract/labels.ts'
import type { Round, Stage } from '../../../shared/contract/work.ts'
import { baseName, formatCost, formatLevel, formatTime, formatTokens } from '../../../shared/format.ts'
import { sumSpend } from '../../../shared/spend.ts'
import { EffortBadge, Pill, ResultBadge, Rungs, WorcaNote } from '../../components/badges.tsx'
import { RoleSelect, VerdictSelect } from '../../components/corrections.tsx'
import { FormDialog, type Form } from '../../components/form-dialog.tsx'
import { Cells, Heads, isRowClick, Table, type Column } from '../../components/table.tsx'
import { useCall } from '../../engine/calls.ts'
import { showHelper, useFilters } from '../../state/route.ts'
import { RoundMenu, StageMenu } from './stage-menus.tsx'

const MOST_MARKS = 12

const inWords = ({ role, level, verdict, worca }: Round): string =>
  `${ROLE_NAMES[role]} at ${level ? formatLevel(level, worca !== null) : 'an unknown level'}${verdict ? `, ${verdict.toUpperCase()}` : ''}`

/** A stage's rounds in order: a build shows its level, a check its verdict. */
function RoundMarks({ rounds }: { rounds: Round[] }): ReactNode {
  return (
    <span className="marks" data-copy={rounds.map(inWords).join('; ')}>
      {rounds.length > MOST_MARKS && <span className="quiet">+{rounds.length - MOST_MARKS}</span>}
      {rounds.slice(-MOST_MARKS).map((round) => {
        const { id, role, level, verdict } = round
        const label = `${inWords(round)}, ${formatCost(round)}`
        return (
          <button
            key={id}
            className={`mark ${role}`}
            tabIndex={-1}
            aria-label={label}
            title={label}
            onClick={() => showHelper(round.helperKey)}
          >
            {role === 'build' ? (
              level ? (
                <Rungs level={level} />
              ) : (
                'B'
              )
            ) : verdict === 'pass' ? (
              <Check className="good" />
            ) : verdict === 'fail' ? (
              <X className="bad" />
            ) : (
              '?'
            )}
          </button>
        )
      })}
    </span>
  )
}

function RoundTable({
  stage,
  others,
  onForm,
}: {
  stage: Stage
  others: Stage[]
  onForm: (form: Form) => void
}): ReactNode {
  const about = ({ description, roleWords, verdictWords, rootCause, worca }: Round): ReactNode => (
    <>
      {description ?? 'No description'}
      <span className="hint clip">
        {worca ? <WorcaNote effort={worca} /> : roleWords}
        {verdictWords && ` · “${verdictWords}”`}
        {rootCause && ` · ${rootCause}`}
      </span>
    </>
  )
  return (
    <Table
      label={`Rounds of ${stage.name}`}
      rows={stage.rounds}
      onOpen={({ helperKey }) => showHelper(helperKey)}
      columns={[
        { head: 'Round, and the words it rests on', cell: about, isText: true },
        { head: 'Role', cell: (round) => <RoleSelect round={round} /> },
        { head: 'Effort', cell: ({ level, worca }) => <EffortBadge level={level} asked={worca !== null} /> },
        { head: 'Verdict', cell: (round) => (round.role === 'verify' ? <VerdictSelect round={round} /> : '') },
        { head: 'Tokens', cell: (round) => formatTokens(round), isFigure: true },
        { head: 'Cost', cell: (round) => formatCost(round), isFigure: true },
        {
          head: 'Actions',
          cell: (round) => <RoundMenu round={round} stage={stage} others={others} onForm={onForm} />,
          isAction: true,
        },
      ]}
    />
  )
}

export function StageTable({ stages }: { stages: Stage[] }): ReactNode {
  const { timezone } = useFilters()
  const [toggled, setToggled] = useState<ReadonlySet<string>>(new Set())
  const [form, setForm] = useState<Form>()
  const hasProjects = (useCall('facets', { query: {} }).data?.projects.length ?? 0) > 1
  const isOpen = ({ id }: Stage): boolean => toggled.has(id) !== (stages.length === 1)
  const toggle = ({ id }: Stage): void => setToggled(toggled.symmetricDifference(new Set([id])))
  const othersOf = (stage: Stage): Stage[] =>
    stages.filter((other) => other !== stage && other.familyId === stage.familyId)

  const nameOf = (stage: Stage): ReactNode => (
    <button
      className="opener disclosure"
      aria-expanded={isOpen(stage)}
      title={stage.name}
      data-copy={stage.name}
      onClick={() => toggle(stage)}
    >
      <ChevronRight />
      <span className="clip">
        {stage.name}
        <span className="hint clip">
          {hasProjects && `${baseName(stage.project)} · `}
          {formatTime(stage.startedAt, 'moment', timezone)}
        </span>
      </span>
    </button>
  )
  const columns: Column<Stage>[] = [
    { head: 'Stage', cell: nameOf, isText: true },
    {
      head: 'Result',
      cell: ({ result, supersededAt }) => (
        <>
          <ResultBadge result={result} /> {supersededAt && <Pill tone="neutral">Superseded</Pill>}
        </>
      ),
    },
    { head: 'Builds and checks', cell: ({ rounds }) => <RoundMarks rounds={rounds} /> },
    {
      head: 'Failures',
      cell: ({ rounds }) =>
        failureTrend(rounds) && <span data-copy={failureTrend(rounds)}>{failureTrend(rounds, 5)}</span>,
      isExtra: true,
    },
    { head: 'Build', cell: ({ build }) => formatCost(build), isFigure: true, isExtra: true },
    { head: 'Verify', cell: ({ verify }) => formatCost(verify), isFigure: true, isExtra: true },
    { head: 'Cost', cell: ({ build, verify }) => formatCost(sumSpend([build, verify])), isFigure: true },
    {
      head: 'Actions',
      cell: (stage) => <StageMenu stage={stage} others={othersOf(stage)} onForm={setForm} />,
      isAction: true,
    },
  ]
  return (
    <>
      <table aria-label="Stages" className="stages">
        <Heads columns={columns} />
        <tbody>
          {stages.toReversed().map((stage) => (
            <Fragment key={stage.id}>
              <tr className="opens" onClick={(event) => isRowClick(event) && toggle(stage)}>
                <Cells row={stage} columns={columns} />
              </tr>
              {isOpen(stage) && (
                <tr className="nested">
                  <td colSpan={columns.length}>
                    <RoundTable stage={stage} others={othersOf(stage)} onForm={setForm} />
                  </td>
                </tr>
              )}
            </Fragment>
          ))}
        </tbody>
      </table>
      {form && <FormDialog {...form} onClose={() => setForm(undefined)} />}
    </>
  )
}
