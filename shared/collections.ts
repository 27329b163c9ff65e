/** The value under `key`, made and stored on first use. */
export function ensure<K, V>(map: Map<K, V>, key: K, make: (key: K) => V): V {
  let value = map.get(key)
  if (value === undefined) map.set(key, (value = make(key)))
  return value
}

export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  const results = new Map<K, V>()
  return (key) => ensure(results, key, compute)
}

export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)]
export const isPresent = <T>(value: T | null | undefined): value is T => value !== null && value !== undefined

export function sum<T>(items: Iterable<T>, valueOf: (item: T) => number): number {
  let total = 0
  for (const item of items) total += valueOf(item)
  return total
}

type Sortable = string | number

/** A comparator on one or more keys. Strings compare by code unit, so the order is the same in every locale. */
export function ascending<T>(...keys: ((item: T) => Sortable)[]): (a: T, b: T) => number {
  return (a, b) => {
    for (const keyOf of keys) {
      const left = keyOf(a)
      const right = keyOf(b)
      if (left !== right) return left < right ? -1 : 1
    }
    return 0
  }
}

export function descending<T>(...keys: ((item: T) => Sortable)[]): (a: T, b: T) => number {
  const compare = ascending(...keys)
  return (a, b) => compare(b, a)
}

/** Unlike `slice(-count)`, this gives nothing for zero. */
export const lastOf = <T>(items: T[], count: number): T[] => items.slice(Math.max(0, items.length - count))

/** One item for each key. `merge` is given those that share one; an item that shares none comes back as it is. */
export const mergeByKey = <T extends { key: unknown }>(items: T[], merge: (alike: T[]) => T): T[] =>
  [...Map.groupBy(items, ({ key }) => key).values()].map((alike) => (alike.length > 1 ? merge(alike) : alike[0]!))
