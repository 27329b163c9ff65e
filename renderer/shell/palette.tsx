import { Command } from 'cmdk'
import { useState, type ReactNode } from 'react'
import { PAGES } from '../../shared/contract/route.ts'
import type { SearchHit } from '../../shared/contract/usage.ts'
import { capitalise } from '../../shared/format.ts'
import { Modal } from '../components/modal.tsx'
import { useCall } from '../engine/calls.ts'
import { go, NO_FILTERS, openDialog, showHelper } from '../state/route.ts'
import { THEMES, themeStore } from '../state/theme.ts'

interface Item {
  key: string
  label: string
  detail?: string
  run: () => void
}

const ACTIONS: Item[] = [
  ...PAGES.map(({ path, title }) => ({ key: path, label: title, run: () => go(path) })),
  { key: 'export', label: 'Export a round report', run: () => openDialog('export') },
  { key: 'tasks', label: 'Paste a /tasks screen', run: () => openDialog('tasks') },
  ...THEMES.map((theme) => ({ key: theme, label: `Use the ${theme} theme`, run: () => themeStore.set(theme) })),
]

const OPENERS: Record<SearchHit['kind'], (key: string) => void> = {
  project: (project) => go('/', { ...NO_FILTERS, project }),
  stage: (stage) => go('/rounds', { ...NO_FILTERS, stage }),
  helper: showHelper,
}

export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const [text, setText] = useState('')
  const [chosen, setChosen] = useState('')
  const hits = useCall('search', { text }, { enabled: text.trim() !== '' }).data
  const groups: [string, Item[]][] = [
    ['Go to', ACTIONS.filter(({ label }) => label.toLowerCase().includes(text.trim().toLowerCase()))],
    ...[...Map.groupBy(text.trim() ? (hits ?? []) : [], ({ kind }) => kind)].map(([kind, found]): [string, Item[]] => [
      `${capitalise(kind)}s`,
      found.map((hit) => ({ ...hit, key: `${kind}:${hit.key}`, run: () => OPENERS[kind](hit.key) })),
    ]),
  ]
  const keys = groups.flatMap(([, items]) => items.map(({ key }) => key))
  return (
    <Modal title="Find" kind="palette" onClose={onClose}>
      <Command
        label="Find"
        shouldFilter={false}
        value={keys.includes(chosen) ? chosen : (keys[0] ?? '')}
        onValueChange={setChosen}
        loop
      >
        <Command.Input
          autoFocus
          maxLength={300}
          placeholder="Find a project, stage, helper or page"
          value={text}
          onValueChange={setText}
        />
        <Command.List tabIndex={0}>
          <Command.Empty>Nothing has that name.</Command.Empty>
          {groups
            .filter(([, items]) => items.length > 0)
            .map(([heading, items]) => (
              <Command.Group key={heading} heading={heading}>
                {items.map(({ key, label, detail, run }) => (
                  <Command.Item key={key} value={key} onSelect={() => (onClose(), run())}>
                    <span className="clip">{label}</span> <span className="quiet clip">{detail}</span>
                  </Command.Item>
                ))}
              </Command.Group>
            ))}
        </Command.List>
      </Command>
    </Modal>
  )
}
