import { plural } from '../../shared/format.ts'
import { call, queryClient } from '../engine/calls.ts'
import { go, NO_FILTERS } from './route.ts'
import { toast } from './toasts.ts'

export async function switchSample(on: boolean): Promise<void> {
  go('/', NO_FILTERS)
  await call('useSample', { on })
  await queryClient.resetQueries()
}

export async function mergeBackup(file: string): Promise<void> {
  const { newRequests } = await call('merge', { file })
  toast({ text: `Merged: ${plural(newRequests, 'new request')}` })
}
