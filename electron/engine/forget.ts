import { rmSync } from 'node:fs'
import type { Input, Results } from '../../shared/contract/calls.ts'
import { UserError } from '../../shared/errors.ts'
import { inSpan } from '../../shared/time.ts'
import type { Scope } from './analysis/scope.ts'
import { rebuildStale } from './ingest/rebuild.ts'
import { backUpInto, spareBackups } from './store/backups.ts'
import { addForgotten, type Forgetting } from './store/forgotten.ts'
import { purgeForgotten, scrub } from './store/purge.ts'
import type { Workspace } from './workspace.ts'

function forgettingOf(scope: Scope): { forgetting: Forgetting; requests: number; sessions: number } {
  const { since, until, project, session } = scope.query
  if (scope.isNarrow || scope.query.machine)
    throw new UserError(
      'Forgetting cannot pick by stage, model, role or machine. Name a project, a session or a period.',
    )
  if (!(since || until || project || session))
    throw new UserError('Name what to forget: a project, a session or a period.')
  const hasPeriod = Boolean(since || until)
  const chosen = scope.families.flatMap((family) =>
    family.firstAt < scope.span.until ? family.requests().filter((request) => scope.hasEntry(request, family)) : [],
  )
  const touched = new Set(chosen.map((request) => request.session))
  const counts = { requests: chosen.length, sessions: touched.size }
  // A fork's log repeats its source's requests, and a merge must know which ones a period held.
  const requests = chosen.map(({ id }) => id)
  // An open end would also swallow all work to come.
  if (!project && !session)
    return {
      ...counts,
      forgetting: {
        sessions: [],
        requests,
        period: { ...scope.span, until: Math.min(scope.span.until, Date.now()) },
      },
    }

  const whole = scope.families.flatMap((family) =>
    family.sessions.filter(
      (one) =>
        scope.hasSession(one) &&
        (!hasPeriod ||
          (touched.has(one) &&
            family.requests().every((request) => request.session !== one || inSpan(request.at, scope.span)))),
    ),
  )
  return { ...counts, forgetting: { sessions: whole.map(({ id }) => id), requests } }
}

export async function forget(workspace: Workspace, { query, confirmed }: Input<'forget'>): Promise<Results['forget']> {
  const { db, options } = workspace
  const { forgetting, ...counts } = workspace.within(query, forgettingOf)
  if (!confirmed) return { ...counts, forgotten: false }
  db.write(() => {
    addForgotten(db, forgetting)
    purgeForgotten(db)
  })
  await rebuildStale(db)
  scrub(db)
  // Our own backups hold what was just forgotten, so one fresh backup takes their place.
  const older = spareBackups(db, options.dataDir)
  if (older.length > 0) backUpInto(db.connection, options.dataDir, 'daily')
  for (const file of older) rmSync(file, { force: true })
  return { ...counts, forgotten: true }
}
