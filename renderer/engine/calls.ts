import {
  keepPreviousData,
  QueryClient,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query'
import type { DesktopCall, DesktopInput, DesktopResults } from '../../shared/contract/bridge.ts'
import type { CallName, Input, Reply, Results } from '../../shared/contract/calls.ts'
import { bridge } from './bridge.ts'

// The engine says when anything changes, and it is never further away than this machine.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Infinity, gcTime: 60_000, retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
})

function unwrap<T>(reply: Reply<T>): T {
  if (!reply.ok) throw new Error(reply.message)
  return reply.value
}

export const call = async <N extends CallName>(name: N, input: Input<N>): Promise<Results[N]> =>
  unwrap(await bridge.call(name, input))
export const callDesktop = async <N extends DesktopCall>(name: N, input: DesktopInput<N>): Promise<DesktopResults[N]> =>
  unwrap(await bridge.desktop!(name, input))

interface CallOptions<T> extends Pick<UseQueryOptions<T>, 'enabled' | 'refetchInterval'> {
  /** By default the last answer stays on screen until the next arrives. */
  keepsLast?: boolean
}

export function useCall<N extends CallName>(
  name: N,
  input: Input<N>,
  { keepsLast = true, ...options }: CallOptions<Results[N]> = {},
): UseQueryResult<Results[N]> {
  return useQuery<Results[N]>({
    queryKey: [name, input],
    queryFn: () => call(name, input),
    placeholderData: keepsLast ? (keepPreviousData as never) : undefined,
    ...options,
  })
}

let isRefreshing = false
let isStale = false

/** Asks again for all that is on screen. Changes that arrive meanwhile cause one more round, not one each. */
export async function refresh(): Promise<void> {
  isStale = true
  if (isRefreshing) return
  isRefreshing = true
  while (isStale) {
    // An answer already on its way may be from before the change.
    isStale = queryClient.isFetching() > 0
    await queryClient.invalidateQueries({}, { cancelRefetch: false })
    if (isStale) await new Promise((resolve) => setTimeout(resolve))
  }
  isRefreshing = false
}
