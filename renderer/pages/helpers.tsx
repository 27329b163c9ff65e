import type { ReactNode } from 'react'
import { HelperTable } from '../components/helper-table.tsx'

export const HelpersPage = (): ReactNode => (
  <div className="fills-page">
    <HelperTable />
  </div>
)
