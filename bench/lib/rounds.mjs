// A suite's default export is a list of cases: `{ title, contenders, metrics, unit, rounds, warmUps, sampleMs }`.
// A contender sets itself up and gives a function that does the work, checks it, and says how many operations that
// was, or gives `{ wall, MB }` that it measured itself. The first contender is the one that ratios are against.
import { fork } from 'node:child_process'
import { inRepository } from './shared.mjs'

const SAMPLE_LIMIT_MS = 180_000
const PER_MILLISECOND = { µs: 1000, ms: 1 }

const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)]
const rounded = (number) => Number(number.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 3 })

/** A contender in a process of its own, so that none inherits another's heap or compiled code. */
function enter(suite, index, name, env) {
  const child = fork(inRepository('bench/lib/contender.mjs'), [suite, index, name], { env, execArgv: ['--expose-gc'] })
  const sample = () =>
    new Promise((resolve) => {
      const timer = setTimeout(() => child.kill('SIGKILL'), SAMPLE_LIMIT_MS)
      const finish = (outcome) => {
        clearTimeout(timer)
        child.off('exit', died)
        resolve(outcome)
      }
      const died = () => finish({ error: 'it died, or ran out of time' })
      child.once('exit', died).once('message', finish).send('sample')
    })
  return { name, samples: [], sample, leave: () => child.kill() }
}

/** Runs a suite's cases in interleaved rounds and prints them. Resolves to whether every contender's result was right. */
export async function runSuite(suite, { env, rounds: roundsAsked, only }) {
  const { default: cases } = await import(`../suites/${suite}.mjs`)
  let isRight = true
  for (const [
    index,
    { title, contenders, metrics = ['cpu'], unit = 'ms', rounds = 9, warmUps = 2 },
  ] of cases.entries()) {
    if (!only.test(title)) continue
    const entrants = Object.keys(contenders).map((name) => enter(suite, index, name, env))
    for (let round = -warmUps; round < (roundsAsked ?? rounds); round++) {
      for (const entrant of entrants.filter(({ error }) => !error)) {
        const sample = await entrant.sample()
        entrant.error = sample.error
        if (round >= 0 && !sample.error) entrant.samples.push(sample)
      }
    }
    console.log(`\n${title}`)
    for (const { name, samples, error, leave } of entrants) {
      leave()
      const cells = metrics.map((metric) => {
        const [own, first] = [samples, entrants[0].samples].map((each) => median(each.map((sample) => sample[metric])))
        const figure =
          metric === 'MB' ? `${rounded(own ?? 0)} MB` : `${rounded(own * PER_MILLISECOND[unit])} ${unit} ${metric}`
        return `${figure.padStart(18)}${`${rounded(own / first)}×`.padStart(9)}`
      })
      console.log(`  ${name.padEnd(30)}${error ? `FAILED: ${error}` : cells.join('')}`)
      isRight &&= !error
    }
  }
  return isRight
}
