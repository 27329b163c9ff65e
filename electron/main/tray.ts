import { Menu, nativeImage, Tray } from 'electron'
import template from '../../resources/icons/tray-template.png?inline'
import coloured from '../../resources/icons/tray.png?inline'
import { windowLabel } from '../../shared/contract/plan.ts'
import { capitalise, formatCost, formatPercent, UNKNOWN } from '../../shared/format.ts'
import { plainText } from '../../shared/plain-text.ts'
import { MINUTE } from '../../shared/time.ts'
import type { EngineProcess } from './engine-process.ts'
import type { Dashboard } from './window.ts'

/** The tray need not follow every line of a log. */
const REFRESH_DELAY_MS = 3000
const MOST_HELPERS = 8

/** The icon that stays while the window is closed, with the plan's figures and the helpers that are running. */
export class TrayIcon {
  private readonly tray: Tray
  private readonly engine: EngineProcess
  private readonly dashboard: Dashboard
  private timer: NodeJS.Timeout | undefined
  private slowTimer: NodeJS.Timeout | undefined

  constructor(engine: EngineProcess, dashboard: Dashboard) {
    this.engine = engine
    this.dashboard = dashboard
    const isMac = process.platform === 'darwin'
    const image = nativeImage.createEmpty()
    image.addRepresentation({ scaleFactor: isMac ? 2 : 1, dataURL: isMac ? template : coloured })
    image.setTemplateImage(isMac)
    this.tray = new Tray(image).on('click', () => isMac || dashboard.show())
    this.setLines([], [])
  }

  refreshSoon(): void {
    if (this.timer) return
    this.timer = setTimeout(() => {
      this.timer = undefined
      // A failure is shown in the window; the tray keeps its last figures.
      this.refresh().catch(() => undefined)
    }, REFRESH_DELAY_MS)
  }

  private async refresh(): Promise<void> {
    const [plan, running] = await Promise.all([
      this.engine.call('plan', {}),
      this.engine.call('running', { query: {} }),
    ])
    const windows = plan.windows.filter(({ state }) => state !== 'reset')
    const figures = windows.map(
      ({ name, usedPercent }) => `${capitalise(windowLabel(name))}: ${formatPercent(usedPercent)} used`,
    )
    const helpers = running
      .slice(0, MOST_HELPERS)
      .map(
        ({ helper, level }) =>
          `${plainText(helper.description ?? helper.id).slice(0, 40)} · ${level ?? UNKNOWN} · ${formatCost(helper)}`,
      )
    this.setLines(figures.length > 0 ? figures : [`Last five hours: ${formatCost(plan.lastFiveHours)}`], helpers)
    this.tray.setTitle(windows.map(({ usedPercent }) => formatPercent(Math.round(usedPercent))).join(' · '))
    // Helpers die and windows reset without a line being logged.
    clearTimeout(this.slowTimer)
    this.slowTimer = setTimeout(() => this.refreshSoon(), running.length > 0 ? MINUTE / 2 : 10 * MINUTE)
  }

  private setLines(figures: string[], helpers: string[]): void {
    const opening = (route: string) => (label: string) => ({
      label: label.replaceAll('&', '&&'),
      click: () => this.dashboard.show(route),
    })
    this.tray.setToolTip(['Effortscope', ...figures].join('\n'))
    this.tray.setContextMenu(
      Menu.buildFromTemplate([
        ...figures.map(opening('/plan')),
        ...(helpers.length > 0 ? helpers.map(opening('/')) : [{ label: 'No helpers running', enabled: false }]),
        { type: 'separator' },
        opening('')('Open Effortscope'),
        { role: 'quit' },
      ]),
    )
  }
}
