import { Component, type ReactNode } from 'react'
import { Failure } from '../components/notice.tsx'

/** A fault in drawing one page leaves the rest of the window working. */
export class PageBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {}

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error }
  }

  override render(): ReactNode {
    const { error } = this.state
    return error ? (
      <Failure
        message={`This page could not be drawn: ${error.message}. Open another page, and report it if it repeats.`}
      />
    ) : (
      this.props.children
    )
  }
}
