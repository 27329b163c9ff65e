import { homedir } from 'node:os'
import { plainText } from '../../../shared/plain-text.ts'

/** One line of text, with paths made relative to their project or to `~`. */
export function pathTidier(projects: string[]): (text: string) => string {
  const folders = projects
    .toSorted((a, b) => b.length - a.length)
    .filter((project) => project.length > 3 && project !== homedir())
  const home = new RegExp(String.raw`(?<![\w.~])${homedir().replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}(?![\w-])`, 'g')
  return (text) => {
    let tidy = plainText(text).trim()
    if (!/[\\/]/.test(tidy)) return tidy
    for (const folder of folders) tidy = tidy.replaceAll(`${folder}/`, '').replaceAll(`${folder}\\`, '')
    if (homedir().length > 1) tidy = tidy.replace(home, '~')
    return tidy.replace(/(?<![\w.~/])(?:\/home|\/Users|[A-Z]:\\Users)[\\/][^\\/\s]{1,64}/g, '~')
  }
}
