import { Service } from '../engine/service.ts'
import type { WorkspaceOptions } from '../engine/workspace.ts'
import type { FromEngine, ToEngine } from './engine-process.ts'

const send = (message: FromEngine): void => process.parentPort.postMessage(message)
const service = new Service(JSON.parse(process.argv[2]!) as WorkspaceOptions, (event) => send({ event }))

process.parentPort.on('message', ({ data }: { data: ToEngine }) => {
  if (data === 'wake') service.wake()
  else if (data === 'stop') void service.stop().finally(() => process.exit(0))
  else void service.call(data.name, data.input).then((reply) => send({ id: data.id, reply: JSON.stringify(reply) }))
})
