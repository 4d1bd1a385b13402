import type { Confusion } from '@x/evals'
import type { JSX } from 'preact'
import { words } from './words.ts'

const MAX_DRAWN = 14

export type Pair = Omit<Confusion, 'count'>

interface Props {
  confusion: readonly Confusion[]
  chosen: Pair | undefined
  onChoose(pair: Pair | undefined): void
}

export const nameOf = (tool: string | null): string => tool ?? words.noCall

/** A grid of expected against chosen tools. Right choices lie on its diagonal, and a square's colour is its share of its row. */
export function ConfusionGrid({ confusion, chosen, onChoose }: Props): JSX.Element {
  // The report lists the commonest first, and the mistakes are what must fit.
  const mistakesFirst = confusion.toSorted((a, b) => Number(a.expected === a.got) - Number(b.expected === b.got))
  const all = [...new Set(mistakesFirst.flatMap(({ expected, got }) => [expected, got]))]
  const drawn = all.slice(0, MAX_DRAWN).sort((a, b) => (a === null ? 1 : b === null ? -1 : a.localeCompare(b)))

  const square = (expected: string | null, got: string | null): JSX.Element | null => {
    const row = confusion.filter((each) => each.expected === expected)
    const count = row.find((each) => each.got === got)?.count
    if (!count) return null
    const share = count / row.reduce((total, each) => total + each.count, 0)
    const isChosen = chosen?.expected === expected && chosen.got === got
    const label = words.square(nameOf(expected), nameOf(got), count)
    return (
      <button
        type="button"
        class={expected === got ? 'good' : 'bad'}
        style={{ '--share': share }}
        title={label}
        aria-label={label}
        aria-pressed={isChosen}
        onClick={() => onChoose(isChosen ? undefined : { expected, got })}
      >
        {count}
      </button>
    )
  }
  const heading = (tool: string | null, scope: 'row' | 'col'): JSX.Element => (
    <th key={tool} scope={scope}>
      <span class={tool === null ? 'muted' : 'mono'} title={nameOf(tool)}>
        {nameOf(tool)}
      </span>
    </th>
  )

  return (
    <section class="part" aria-label={words.confusion}>
      <h2 class="caption">{words.confusion}</h2>
      <div class="panel panel-body confusion">
        <table>
          <thead>
            <tr>
              <td class="figure">{words.axes}</td>
              {drawn.map((got) => heading(got, 'col'))}
            </tr>
          </thead>
          <tbody>
            {drawn.map((expected) => (
              <tr key={expected}>
                {heading(expected, 'row')}
                {drawn.map((got) => (
                  <td key={got}>{square(expected, got)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {all.length > drawn.length && <p class="figure">{words.leftOut(all.length - drawn.length)}</p>}
      </div>
    </section>
  )
}
