import { UserRound } from 'lucide-preact'
import type { JSX } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { runAs } from '../data/run-as.ts'
import { runAsId, runAsText } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { isEnter } from '../ui/format.ts'
import { afterPress } from './press.ts'

/** Chooses the user of every list, call and turn. It applies when the person leaves it, not at each half-typed id. */
export function RunAsField(): JSX.Element {
  const applied = runAsText.value
  const [typed, setTyped] = useState(applied)
  useEffect(() => setTyped(applied), [applied])
  const apply = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    afterPress(() => {
      runAs.value = currentTarget.value.trim()
    })
  }
  const isWrong = applied !== '' && runAsId.value === undefined
  return (
    <label class={applied ? 'run-as set' : 'run-as'} title={t.runAsHint}>
      <UserRound />
      <span>{t.runAs}</span>
      <input
        aria-label={t.runAs}
        aria-invalid={isWrong}
        autocomplete="off"
        spellcheck={false}
        placeholder={t.noUser}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={apply}
        onKeyDown={(event) => {
          if (!isEnter(event)) return
          event.preventDefault()
          apply(event)
        }}
      />
    </label>
  )
}
