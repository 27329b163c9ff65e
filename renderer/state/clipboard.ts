import { isDesktop } from '../engine/bridge.ts'
import { callDesktop } from '../engine/calls.ts'
import { attempt, toast } from './toasts.ts'

export function copy(text: string, what = text): void {
  attempt(
    (isDesktop ? callDesktop('copy', { text }) : navigator.clipboard.writeText(text)).then(() =>
      toast({ text: `Copied ${what}` }),
    ),
  )
}
