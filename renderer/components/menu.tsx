import { Ellipsis } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import type { ReactNode } from 'react'

export function Menu({
  label,
  items,
}: {
  label: string
  items: ([text: string, run: () => void] | false)[]
}): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="icon" aria-label={label}>
        <Ellipsis />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal container={document.querySelector('main')}>
        <DropdownMenu.Content className="menu" align="end" sideOffset={4}>
          {items
            .filter((item) => item !== false)
            .map(([text, run]) => (
              <DropdownMenu.Item key={text} onSelect={run}>
                {text}
              </DropdownMenu.Item>
            ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}
