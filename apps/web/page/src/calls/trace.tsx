import type { JSX } from 'preact'
import type { CallDetail } from '../../../src/protocol.ts'
import { duration } from '../ui/format.ts'

/** The stages that a call went through, on one time line, with what happened in each. */
export function Stages({ call: { stages, notes, ms, outcome } }: { call: CallDetail }): JSX.Element {
  const total = stages.reduce((sum, stage) => sum + stage.ms, 0) || 1
  const percent = (part: number): string => `${(part / total) * 100}%`
  const failed = stages.findLastIndex(({ stage }) => stage === outcome?.error?.stage)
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
              notes
                .filter((note) => note.stage === stage)
                .map(({ text, plugin }, position) => (
                  <p key={position} class="note">
                    {plugin && <strong>{plugin} </strong>}
                    {text}
                  </p>
                ))}
          </li>
        )
      })}
    </ol>
  )
}

export function Logs({ logs }: Pick<CallDetail, 'logs'>): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must be able to reach it
    <ol class="logs" tabIndex={0}>
      {logs.map(({ level, text }, index) => (
        <li key={index} data-level={level}>
          <span>{level}</span>
          <span>{text}</span>
        </li>
      ))}
    </ol>
  )
}
