import type { ReactNode } from 'react'
import { HelperList } from '../components/helper-list.tsx'

export const HelpersPage = (): ReactNode => (
  <div className="fills-page">
    <HelperList />
  </div>
)
