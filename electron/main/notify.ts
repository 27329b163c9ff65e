import { Notification } from 'electron'
import type { Alert } from '../../shared/contract/plan.ts'
import type { Dashboard } from './window.ts'

/** A notification that is collected no longer answers a click. */
const shown = new Set<Notification>()

export function notify({ title, body, route }: Alert, dashboard: Dashboard): void {
  // Linux notification servers read the body as markup.
  const text = process.platform === 'linux' ? body.replaceAll('<', '‹').replaceAll('>', '›') : body
  const notification = new Notification({ title, body: text }).on('click', () => dashboard.show(route))
  shown.add(notification.on('close', () => shown.delete(notification)))
  notification.show()
}
