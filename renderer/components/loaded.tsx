import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { Failure } from './notice.tsx'

/** The three states of an answer: on its way, failed, and here. */
export function Loaded<T>({
  result,
  children,
}: {
  result: UseQueryResult<T>
  children: (data: T) => ReactNode
}): ReactNode {
  if (result.error)
    return <Failure message={result.error.message} action={{ label: 'Try again', run: () => void result.refetch() }} />
  return result.data === undefined ? (
    <div className="loading" role="status" aria-label="Loading" />
  ) : (
    children(result.data)
  )
}
