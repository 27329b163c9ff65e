import { replaceEqualDeep } from '@tanstack/react-query'
import { useSyncExternalStore } from 'react'
import type { Query } from '../../shared/contract/query.ts'
import { PAGES, routeFor, type PagePath } from '../../shared/contract/route.ts'
import { iso, type Span } from '../../shared/time.ts'
import { Store } from './store.ts'

export type RouteParameters = Record<string, string | undefined>

interface Route {
  page: PagePath
  parameters: RouteParameters
  /** The parameters that filter every view. */
  query: Query
}

const QUERY_KEYS = [
  'since',
  'until',
  'timezone',
  'project',
  'session',
  'stage',
  'model',
  'role',
  'effort',
  'machine',
] as const satisfies (keyof Query)[]
export const NO_FILTERS: RouteParameters = Object.fromEntries(QUERY_KEYS.map((key) => [key, undefined]))

function parse(text: string): Route {
  const [path, search] = text.replace(/^#/, '').split('?')
  const parameters = Object.fromEntries(new URLSearchParams(search))
  const query = Object.fromEntries(QUERY_KEYS.flatMap((key) => (parameters[key] ? [[key, parameters[key]]] : [])))
  return { page: PAGES.find((page) => page.path === path)?.path ?? '/', parameters, query }
}

/** An address that names no page and no filter opens where the user left off. */
function firstRoute(): Route {
  const given = parse(location.hash)
  const { token, ...rest } = given.parameters
  if (given.page !== '/' || Object.keys(rest).length > 0) return given
  const remembered = parse(localStorage.getItem('route') ?? '')
  const text = routeFor(remembered.page, { ...remembered.query, token })
  history.replaceState(null, '', `#${text}`)
  return parse(text)
}

const routeStore = new Store(firstRoute())

function follow(): void {
  const route = parse(location.hash)
  localStorage.setItem('route', routeFor(route.page, route.query))
  routeStore.set(replaceEqualDeep(routeStore.get(), route))
}
addEventListener('popstate', follow)
addEventListener('hashchange', follow)

/** A component follows only the part that it reads, so opening a dialog does not draw the page again. */
const useRoute = <T>(read: (route: Route) => T): T =>
  useSyncExternalStore(routeStore.subscribe, () => read(routeStore.get()))

export const usePage = (): PagePath => useRoute(({ page }) => page)
export const useFilters = (): Query => useRoute(({ query }) => query)
export const useParameters = (): RouteParameters => useRoute(({ parameters }) => parameters)

/** Filters go with the user from page to page; a page's own parameters stay behind. */
export const hrefTo = (page: PagePath, parameters: RouteParameters = {}): string =>
  `#${routeFor(page, { ...routeStore.get().query, ...parameters })}`

function open(href: string, replaces = false): void {
  history[replaces ? 'replaceState' : 'pushState'](null, '', href)
  follow()
}

export const go = (page: PagePath, parameters?: RouteParameters): void => open(hrefTo(page, parameters))

export function change(parameters: RouteParameters, { replaces = false } = {}): void {
  const route = routeStore.get()
  open(hrefTo(route.page, { ...route.parameters, ...parameters }), replaces)
}

/** For a notification or a menu. Only a bare page keeps the filters, which could hide what was asked for. */
export function openRoute(text: string): void {
  open(text.includes('?') ? `#${text}` : hrefTo(parse(text).page))
}

export function takeParameter(name: string): string | undefined {
  const value = parse(location.hash).parameters[name]
  if (value) change({ ...parse(location.hash).parameters, [name]: undefined }, { replaces: true })
  return value
}

export const openDialog = (dialog: 'search' | 'export' | 'tasks'): void => change({ dialog }, { replaces: true })
export const closeDialog = (): void => change({ dialog: undefined }, { replaces: true })
export const showHelper = (key: string): void => change({ helper: key })

/** The period of one mark on a chart: a calendar day or month by name, anything else by its ends. */
export const periodOf = ({ from, until, key }: Span & { key: string }, step: string): RouteParameters =>
  step === 'day' || step === 'month' ? { since: key, until: key } : { since: iso(from), until: iso(until) }
