import { useState } from 'react'

/** How many rows to ask for. Another `selection` starts again from the `first`. */
export function useLimit(first: number, selection: unknown): [limit: number, raise: () => void] {
  const key = JSON.stringify(selection)
  const [asked, setAsked] = useState({ key, limit: first })
  if (asked.key !== key) setAsked({ key, limit: first })
  const limit = asked.key === key ? asked.limit : first
  return [limit, () => setAsked({ key, limit: limit * 3 })]
}
