import { Menu, type MenuItemConstructorOptions } from 'electron'
import type { MenuCommand } from '../../shared/contract/bridge.ts'
import { PAGES } from '../../shared/contract/route.ts'
import type { Dashboard } from './window.ts'

export function setMenu(dashboard: Dashboard): void {
  const isMac = process.platform === 'darwin'
  const command = (label: string, accelerator: string, name: MenuCommand): MenuItemConstructorOptions => ({
    label,
    accelerator,
    click: () => dashboard.send({ type: 'command', command: name }),
  })
  const line = { type: 'separator' } as const
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ role: 'appMenu' } as const] : []),
      {
        label: '&File',
        submenu: [
          command('Export Report…', 'CmdOrCtrl+E', 'export'),
          line,
          { role: 'close' },
          ...(isMac ? [] : [{ role: 'quit' } as const]),
        ],
      },
      { role: 'editMenu' },
      {
        label: '&View',
        submenu: [
          { role: 'resetZoom' },
          { role: 'zoomIn' },
          // The role's own shortcut needs Shift on most keyboards.
          ...['=', 'numadd'].map((key) => ({
            role: 'zoomIn' as const,
            accelerator: `CmdOrCtrl+${key}`,
            visible: false,
          })),
          { role: 'zoomOut' },
          line,
          { role: 'togglefullscreen' },
        ],
      },
      {
        label: '&Go',
        submenu: [
          command('Find…', 'CmdOrCtrl+K', 'search'),
          command('Back', isMac ? 'Cmd+[' : 'Alt+Left', 'back'),
          command('Forward', isMac ? 'Cmd+]' : 'Alt+Right', 'forward'),
          line,
          ...PAGES.map(({ title, path }, index) => ({
            label: title,
            accelerator: `CmdOrCtrl+${index + 1}`,
            click: () => dashboard.show(path),
          })),
        ],
      },
      { role: 'windowMenu' },
    ]),
  )
}
