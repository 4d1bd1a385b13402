import type { FileDiff } from '@x/dsh-tools'
import { diffLines } from 'diff'
import type { JSX } from 'preact'
import { useMemo } from 'preact/hooks'
import { t } from '../i18n/index.ts'
import { Growing } from '../ui/controls.tsx'

const CONTEXT_LINES = 3
const PATIENCE_MS = 200

interface Line {
  kind: 'added' | 'removed' | 'same' | 'gap'
  text: string
  number?: number
}

const SIGNS = { added: '+', removed: '−', same: '', gap: '' }

function linesOf(before: string, after: string): Line[] {
  const parts = diffLines(before, after, { timeout: PATIENCE_MS }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ]
  let [oldNumber, newNumber] = [0, 0]
  return parts.flatMap(({ value, added, removed }, index): Line[] => {
    const lines = value
      .replace(/\r?\n$/, '')
      .split(/\r?\n/)
      .map((text): Line => {
        if (!added) oldNumber++
        if (!removed) newNumber++
        return { kind: added ? 'added' : removed ? 'removed' : 'same', text, number: removed ? oldNumber : newNumber }
      })
    const head = index === 0 ? 0 : CONTEXT_LINES
    const hidden = lines.length - head - (index === parts.length - 1 ? 0 : CONTEXT_LINES)
    if (added || removed || hidden < 2) return lines
    return lines.toSpliced(head, hidden, { kind: 'gap', text: t.unchangedLines(hidden) })
  })
}

export function Diff({ path, oldText, newText }: FileDiff): JSX.Element {
  const lines = useMemo(() => linesOf(oldText ?? '', newText), [oldText, newText])
  const count = (wanted: Line['kind']): number => lines.filter(({ kind }) => kind === wanted).length
  return (
    <div class="code diff">
      <div class="code-head">
        <span class="mono">{path}</span>
        <span class="diff-counts">
          {oldText === null && t.newFile}
          <ins>+{count('added')}</ins>
          <del>−{count('removed')}</del>
        </span>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must be able to reach it */}
      <div class="diff-lines" tabIndex={0}>
        <Growing items={lines} step={400}>
          {(shown) =>
            shown.map(({ kind, text, number }, index) => (
              <div key={index} class={`diff-line ${kind}`}>
                <span>{number}</span>
                <span>{SIGNS[kind]}</span>
                <span>{text}</span>
              </div>
            ))
          }
        </Growing>
      </div>
    </div>
  )
}
