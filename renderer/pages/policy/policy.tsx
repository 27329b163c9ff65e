import { useState, type ReactNode } from 'react'
import type { PolicyView } from '../../../shared/contract/setup.ts'
import { LEVELS } from '../../../shared/effort.ts'
import { capitalise } from '../../../shared/format.ts'
import { MODES, RULE_SETS, type Mode } from '../../../shared/policy.ts'
import { Card } from '../../components/card.tsx'
import { Segments } from '../../components/inputs.tsx'
import { Loaded } from '../../components/loaded.tsx'
import { Empty, Notice } from '../../components/notice.tsx'
import { useProjectPicker } from '../../components/project-picker.tsx'
import { WriteButton } from '../../components/write-button.tsx'
import { call, useCall } from '../../engine/calls.ts'
import { AgentCard } from './agent-card.tsx'
import { agentsThatJump, draftOf } from './draft.ts'
import { Kit } from './kit.tsx'
import { LadderPreview } from './ladder-preview.tsx'

const MODE_MEANINGS: Record<Mode, string> = {
  disabled: 'Each agent always runs at its own level, and the cap is not used.',
  reactive: 'A builder starts at its own level, and steps up when its work is sent back.',
  adaptive: "As reactive, but a builder with no level of its own starts from the task's complexity.",
}

function Editor({ project, policy }: { project: string; policy: PolicyView }): ReactNode {
  const [draft, setDraft] = useState(() => draftOf(policy))
  const isChanged = JSON.stringify(draft) !== JSON.stringify(draftOf(policy))
  const jumpers = agentsThatJump(policy, draft)
  const builders = draft.agents.filter(({ name }) => RULE_SETS[policy.rules].builds(name))
  const actions = (
    <>
      {isChanged && (
        <button className="plain" onClick={() => setDraft(draftOf(policy))}>
          Discard
        </button>
      )}
      <WriteButton
        className="primary"
        disabled={!isChanged}
        title="Save the policy"
        write={(token) => call('savePolicy', { project, id: policy.id, ...draft, token })}
      >
        Save…
      </WriteButton>
    </>
  )
  return (
    <>
      <Card
        title="Mode and cap"
        hint={
          policy.note ?? (policy.rules === 'loop' && 'The loop kit follows these, through “effortscope next-effort”.')
        }
        span={5}
        actions={actions}
      >
        <div className="setting">
          <span className="label">Mode</span>
          <Segments
            label="Mode"
            value={draft.mode}
            choices={MODES.map((mode) => [mode, capitalise(mode)])}
            onChange={(mode) => setDraft({ ...draft, mode })}
          />
          <p className="hint">{MODE_MEANINGS[draft.mode]}</p>
        </div>
        <div className="setting">
          <span className="label">Cap</span>
          <Segments
            label="Cap"
            value={draft.cap}
            choices={LEVELS.map((level) => [level, level])}
            onChange={(cap) => setDraft({ ...draft, cap })}
          />
        </div>
        {jumpers.length > 0 && (
          <Notice tone="warn">
            <span>One failure takes {jumpers.join(' and ')} to max. To prevent that, set the cap to high.</span>
          </Notice>
        )}
      </Card>
      <LadderPreview policy={policy} draft={draft} first={builders[0]?.name} />
      <div className="agents">
        {draft.agents.map((agent, index) => (
          <AgentCard
            key={agent.name}
            policy={policy}
            agent={agent}
            history={policy.agents[index]!.history}
            onChange={(changed) => setDraft({ ...draft, agents: draft.agents.with(index, changed) })}
          />
        ))}
      </div>
    </>
  )
}

export function PolicyPage(): ReactNode {
  const { project, picker } = useProjectPicker()
  const [id, setId] = useState<string>()
  const result = useCall('policies', { project: project ?? '' }, { enabled: project !== undefined, keepsLast: false })
  const policies = result.data ?? []
  const policy = policies.find((one) => one.id === id) ?? policies[0]
  return (
    <>
      <div className="row">
        {picker}
        {policy && policies.length > 1 && (
          <Segments
            label="Policy"
            value={policy.id}
            choices={policies.map((one) => [one.id, one.title])}
            onChange={setId}
          />
        )}
        {policy && (
          <span className="hint clip" title={policy.file}>
            {policy.file}
          </span>
        )}
      </div>
      <div className="grid">
        {project && (
          <Loaded result={result}>
            {() =>
              policy!.agents.length > 0 ? (
                // A change on disk starts the draft again, so that a save never undoes it.
                <Editor
                  key={JSON.stringify([project, policy!.id, draftOf(policy!)])}
                  project={project}
                  policy={policy!}
                />
              ) : (
                <Card title="This project has no agents of its own">
                  <Empty>
                    Install the loop kit, or add an agent under .claude/agents/, and its level can be set here.
                  </Empty>
                </Card>
              )
            }
          </Loaded>
        )}
        <Kit project={project} />
      </div>
    </>
  )
}
