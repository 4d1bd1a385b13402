import type { JSX } from 'preact'
import type { CallDetail, NoteView } from '../../../src/protocol.ts'
import { useScroll } from '../chat/use-scroll.ts'
import { t } from '../i18n/index.ts'
import { duration } from '../ui/format.ts'
import { isDeferred } from './call-list.tsx'

/** The stages that a call went through, on one time line, with what happened in each. */
export function Stages({ call: { stages, notes, ms, outcome, errorCode } }: { call: CallDetail }): JSX.Element {
  const total = stages.reduce((sum, stage) => sum + stage.ms, 0) || 1
  const percent = (part: number): string => `${(part / total) * 100}%`
  const failed = isDeferred({ errorCode }) ? -1 : stages.findLastIndex(({ stage }) => stage === outcome?.error?.stage)
  let elapsed = 0
  return (
    <ol class="stages">
      {stages.map(({ stage, ms: took }, index) => {
        const isFirstOfItsKind = stages.findIndex((each) => each.stage === stage) === index
        const isRunning = ms === undefined && index === stages.length - 1
        const left = `min(${percent(elapsed)}, 100% - 3px)`
        elapsed += took
        return (
          <li key={index} class={index === failed ? 'failed' : ''}>
            <span class="mono">{stage}</span>
            <span class="track">{!isRunning && <span style={{ left, width: percent(took) }} />}</span>
            <span class="figure">{isRunning ? '…' : duration(took)}</span>
            {isFirstOfItsKind &&
              notes.filter((note) => note.stage === stage).map((note, position) => <Note key={position} {...note} />)}
          </li>
        )
      })}
    </ol>
  )
}

/** A note is English: what happened, then perhaps a colon and the details. */
const translated = (text: string): string => text.replace(/^[^:]+/, (what) => t.notes[what] ?? what)

function Note({ plugin, text, changes }: NoteView): JSX.Element {
  return (
    <div class="note">
      {plugin && <strong>{plugin} </strong>}
      {translated(text)}
      {changes?.map(({ name, before, after }) => (
        <p key={name} class="change mono">
          {name}: <del>{before ?? t.unset}</del> → <ins>{after ?? t.unset}</ins>
        </p>
      ))}
    </div>
  )
}

export function Logs({ logs }: Pick<CallDetail, 'logs'>): JSX.Element {
  const { ref } = useScroll({ start: undefined, isGrowing: true, onNearStart() {} })
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must be able to reach it
    <div ref={ref} class="logs" tabIndex={0}>
      <ol>
        {logs.map(({ level, text }, index) => (
          <li key={index} data-level={level}>
            <span>{level}</span>
            <span>{text}</span>
          </li>
        ))}
      </ol>
    </div>
  )
}
