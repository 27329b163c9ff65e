import type { ReactNode } from 'react'
import type { FileLine } from '../../../shared/contract/audit.ts'
import { fileAndLine } from '../../../shared/contract/labels.ts'
import { copy } from '../../state/clipboard.ts'

/** Shows the end of the path, which is what tells files apart, and copies all of it. */
export function Fix({ fix, file }: { fix: string; file: FileLine | null }): ReactNode {
  const place = file && fileAndLine(file)
  return (
    <p className="fix">
      <b>Fix:</b> {fix}{' '}
      {place && (
        <button className="path" title={`Copy ${place}`} onClick={() => copy(place)}>
          {place
            .split(/(?<=[\\/])/)
            .slice(-4)
            .join('')}
        </button>
      )}
    </p>
  )
}
