import { useRef, useState, type ReactNode } from 'react'
import type { ReportFormat } from '../../shared/contract/choices.ts'
import { Checkbox, Segments } from '../components/inputs.tsx'
import { Loaded } from '../components/loaded.tsx'
import { Modal } from '../components/modal.tsx'
import { isDesktop } from '../engine/bridge.ts'
import { callDesktop, useCall } from '../engine/calls.ts'
import { copy } from '../state/clipboard.ts'
import { useFilters } from '../state/route.ts'
import { attempt, toast } from '../state/toasts.ts'

type Format = ReportFormat | 'pdf'
const FORMATS: [Format, string][] = [
  ['md', 'Markdown'],
  ['html', 'HTML'],
  ['pdf', 'PDF'],
  ['csv', 'CSV'],
  ['json', 'JSON'],
]
/** Laying out more than this would stall the window. What is saved or copied is always whole. */
const PREVIEW_CHARACTERS = 150_000

function download(text: string, name: string): void {
  const href = URL.createObjectURL(new Blob([text]))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  URL.revokeObjectURL(href)
}

export function ExportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const query = useFilters()
  const [format, setFormat] = useState<Format>('md')
  const [redact, setRedact] = useState(false)
  const frame = useRef<HTMLIFrameElement>(null)
  const report = useCall('report', { query, format: format === 'pdf' ? 'html' : format, redact }, { keepsLast: false })
  const prints = format === 'pdf' && !isDesktop

  async function saveReport(): Promise<void> {
    if (prints) return frame.current?.contentWindow?.print()
    if (!isDesktop) return download(report.data!.text, report.data!.fileName)
    const path = await callDesktop('saveReport', { query, format, redact })
    return path ? toast({ text: `Saved ${path}` }) : undefined
  }

  return (
    <Modal title="Round report" hint="It covers what the filters select." kind="wide" onClose={onClose}>
      <div className="row">
        <Segments label="Format" value={format} choices={FORMATS} onChange={setFormat} />
        <Checkbox label="Redact names and text" checked={redact} onChange={setRedact} />
        <span className="grow" />
        {format !== 'pdf' && (
          <button disabled={!report.data} onClick={() => copy(report.data!.text, 'the report')}>
            Copy
          </button>
        )}
        <button className="primary" disabled={!report.data} onClick={() => attempt(saveReport())}>
          {prints ? 'Print…' : 'Save…'}
        </button>
      </div>
      <div className="report-preview">
        <Loaded result={report}>
          {({ text }) => {
            const shown =
              prints || text.length <= PREVIEW_CHARACTERS
                ? text
                : `${text.slice(0, text.lastIndexOf('\n', PREVIEW_CHARACTERS))}\n… The preview stops here.`
            return format === 'html' || format === 'pdf' ? (
              <iframe
                ref={frame}
                title="Report preview"
                sandbox="allow-same-origin allow-modals"
                srcDoc={shown}
                // Keys pressed in a frame never reach the dialog.
                onLoad={({ currentTarget }) =>
                  currentTarget.contentWindow?.addEventListener('keydown', ({ key }) => key === 'Escape' && onClose())
                }
              />
            ) : (
              <pre role="region" aria-label="Report preview" tabIndex={0}>
                {shown}
              </pre>
            )
          }}
        </Loaded>
      </div>
    </Modal>
  )
}
