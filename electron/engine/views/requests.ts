import type { RequestDetail } from '../../../shared/contract/work.ts'
import type { Scope } from '../analysis/scope.ts'

/** Keeps the output of a very long session from filling the memory. */
const PAGE_REQUESTS = 2000

/** Every request in scope, family by family. It reads as it goes, so one transaction must span all of it. */
export function* requestPages(scope: Scope): Generator<RequestDetail[]> {
  for (const family of scope.families) {
    const requests = family.requests().filter((request) => scope.hasEntry(request, family))
    for (let from = 0; from < requests.length; from += PAGE_REQUESTS)
      yield requests.slice(from, from + PAGE_REQUESTS).map((request) => family.detailOf(request))
  }
}
