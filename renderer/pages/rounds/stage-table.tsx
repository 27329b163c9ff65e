import { ChevronRight } from 'lucide-react'
import { Fragment, useState, type ReactNode } from 'react'
import { failureTrend } from '../../../shared/contract/labels.ts'
import type { Round, Stage } from '../../../shared/contract/work.ts'
import { baseName, formatCost, formatTime, formatTokens } from '../../../shared/format.ts'
import { sumSpend } from '../../../shared/spend.ts'
import { EffortBadge, Pill, ResultBadge, WorcaNote } from '../../components/badges.tsx'
import { RoleSelect, VerdictSelect } from '../../components/corrections.tsx'
import { FormDialog, type Form } from '../../components/form-dialog.tsx'
import { useProjects } from '../../components/project-picker.tsx'
import { Cells, Heads, isRowClick, Table, type Column } from '../../components/table.tsx'
import { showHelper, useFilters } from '../../state/route.ts'
import { RoundMarks } from './round-marks.tsx'
import { RoundMenu, StageMenu, type StageProps } from './stage-menus.tsx'

function RoundTable({ stage, others, onForm }: StageProps): ReactNode {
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
  const hasProjects = useProjects().length > 1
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
