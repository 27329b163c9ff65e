export const PAGES = [
  { path: '/', title: 'Overview' },
  { path: '/rounds', title: 'Rounds' },
  { path: '/audit', title: 'Audit' },
  { path: '/escalations', title: 'Escalations' },
  { path: '/helpers', title: 'Helpers' },
  { path: '/usage', title: 'Usage' },
  { path: '/plan', title: 'Plan' },
  { path: '/policy', title: 'Policy' },
  { path: '/settings', title: 'Settings' },
] as const
export type PagePath = (typeof PAGES)[number]['path']

/** A page with its filters, as it stands after `#` in the address. */
export function routeFor(page: string, parameters: Record<string, string | undefined>): string {
  const pairs = Object.entries(parameters).flatMap(([key, value]) =>
    value ? [`${key}=${encodeURIComponent(value)}`] : [],
  )
  return pairs.length > 0 ? `${page}?${pairs.join('&')}` : page
}
