// One contender of one case. It takes a sample whenever it is asked to.
const [suite, index, name] = process.argv.slice(2)
const { contenders, sampleMs = 0 } = (await import(`../suites/${suite}.mjs`)).default[index]
let ready

async function sample() {
  ready ??= contenders[name]()
  const work = await ready
  const [cpuBefore, startedAt] = [process.cpuUsage(), performance.now()]
  let operations = 0
  let own
  do {
    const done = await work()
    if (typeof done === 'object') own = done
    operations += typeof done === 'number' ? done : 1
  } while (performance.now() - startedAt < sampleMs)
  const { user, system } = process.cpuUsage(cpuBefore)
  return { cpu: (user + system) / 1000 / operations, wall: (performance.now() - startedAt) / operations, ...own }
}

process.on('message', async () =>
  process.send(await sample().catch((error) => ({ error: String(error.message).slice(0, 400) }))),
)
process.on('disconnect', () => process.exit())
process.on('SIGTERM', () => process.exit())
