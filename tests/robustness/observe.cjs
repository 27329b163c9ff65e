// Preloaded into a command: notes each connection, name lookup and file read, and lets it go ahead.
const fs = require('node:fs')

const record = fs.openSync(process.env.OBSERVED_FILE, 'a')

function observe(kind, owner, names) {
  for (const name of names) {
    const real = owner[name]
    owner[name] = Object.assign(function (...args) {
      fs.writeSync(record, `${kind} ${typeof args[0] === 'string' ? args[0] : name}\n`)
      return real.apply(this, args)
    }, real)
  }
}

const dns = require('node:dns')
const lookups = Object.keys(dns.promises).filter((name) => /^(lookup|resolve|reverse)/.test(name))
observe('network', require('node:net').Socket.prototype, ['connect'])
observe('network', require('node:dgram').Socket.prototype, ['connect', 'send'])
observe('network', dns, lookups)
observe('network', dns.promises, lookups)
observe('file', fs, ['open', 'openSync', 'readFile', 'readFileSync', 'createReadStream', 'copyFileSync'])
observe('file', fs.promises, ['open', 'readFile'])
require('node:module').syncBuiltinESMExports()
