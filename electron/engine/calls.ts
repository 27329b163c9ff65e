import type { CallName, Input, Results } from '../../shared/contract/calls.ts'
import { checkZone } from '../../shared/period.ts'
import { liveSessions } from './ingest/live-sessions.ts'
import { savePreference } from './store/preferences.ts'
import { takeTasks } from './tasks-intake.ts'
import { auditView } from './views/audit.ts'
import { escalationsView } from './views/escalations.ts'
import { facetsView } from './views/facets.ts'
import { helpersView, helperView } from './views/helpers.ts'
import { planView } from './views/plan.ts'
import { roundsView } from './views/rounds.ts'
import { runningView } from './views/running.ts'
import { searchView } from './views/search.ts'
import { timelineView } from './views/timeline.ts'
import { usageView } from './views/usage.ts'
import type { Workspace } from './workspace.ts'

/** Switching to the sample replaces the workspace, so the service answers that call itself. */
export type WorkspaceCall = Exclude<CallName, 'useSample'>
type Handlers = { [N in WorkspaceCall]: (workspace: Workspace, input: Input<N>) => Results[N] | Promise<Results[N]> }

// Loaded on first use, with their parsers, so that the everyday commands start quickly.
const statusLine = () => import('./user-files/status-line.ts')
const policies = () => import('./policies.ts')
const history = () => import('./history.ts')

const HANDLERS: Handlers = {
  status: (workspace) => workspace.status(),
  facets: (workspace, { query }) => workspace.within(query, facetsView),
  search: (workspace, { text }) => workspace.read((ledger) => searchView(ledger, text)),
  usage: (workspace, { query, by, limit }) => workspace.within(query, (scope) => usageView(scope, by, limit)),
  timeline: (workspace, { query, split, step }) => workspace.within(query, (scope) => timelineView(scope, split, step)),
  helpers: (workspace, { query, ...options }) => workspace.within(query, (scope) => helpersView(scope, options)),
  helper: (workspace, { key }) => workspace.read((ledger) => helperView(ledger, key)),
  running: (workspace, { query: { project, session, machine } }) =>
    workspace.read((ledger) =>
      runningView(ledger, { project, session, machine }, liveSessions(workspace.intake.active)),
    ),
  rounds: (workspace, { query, limit }) => workspace.within(query, (scope) => roundsView(scope, limit)),
  escalations: (workspace, { query, limit }) => workspace.within(query, (scope) => escalationsView(scope, limit)),
  audit: (workspace, { query, limit }) => workspace.within(query, (scope) => auditView(scope, limit)),
  tasks: (workspace, { query, text }) => ({ rows: takeTasks(workspace, text, query) }),
  doctor: async (workspace, { project }) => (await import('./doctor.ts')).checkUp(workspace, project),
  report: async (workspace, { query, format, redact }) => {
    const { writeReport } = await import('./reports/write.ts')
    return workspace.within(query, (scope) => writeReport(scope, format, redact))
  },
  reportFile: async (workspace, { file }) => ({
    file: (await import('./user-files/output-file.ts')).outputFile(workspace, file, 'report'),
  }),
  plan: async (workspace, { timezone }) => ({
    ...workspace.read((ledger) => planView(ledger, timezone && checkZone(timezone))),
    connections: (await statusLine()).connections(workspace),
  }),
  connect: async (workspace, input) => (await statusLine()).connect(workspace, input),
  disconnect: async (workspace, input) => (await statusLine()).disconnect(workspace, input),
  installKit: async (workspace, input) => (await import('./user-files/loop-kit.ts')).installKit(workspace, input),
  policies: async (workspace, { project }) => (await policies()).listPolicies(workspace, project),
  savePolicy: async (workspace, input) => (await policies()).savePolicy(workspace, input),
  nextEffort: async (workspace, input) => (await policies()).nextEffort(workspace, input),
  preferences: (workspace) => workspace.read(({ context }) => context.preferences),
  setPreference: (workspace, edit) => savePreference(workspace.db, edit),
  backup: async (workspace, { file }) => (await history()).backUp(workspace, file),
  merge: async (workspace, { file }) => (await history()).merge(workspace, file),
  forget: async (workspace, input) => (await import('./forget.ts')).forget(workspace, input),
}

/** The one way in to the engine, for the window, the browser and the command line alike. */
export async function answer<N extends WorkspaceCall>(
  workspace: Workspace,
  name: N,
  input: Input<N>,
): Promise<Results[N]> {
  return HANDLERS[name](workspace, input)
}
