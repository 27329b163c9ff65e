import { Store } from './store.ts'

export const THEMES = ['system', 'light', 'dark'] as const
type Theme = (typeof THEMES)[number]

export const themeStore = new Store<Theme>(THEMES.find((theme) => theme === localStorage.getItem('theme')) ?? 'system')

function apply(): void {
  document.documentElement.dataset.theme = themeStore.get()
  localStorage.setItem('theme', themeStore.get())
}
themeStore.subscribe(apply)
apply()
