import { Check, Target } from 'lucide-preact'
import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { SavedCase } from '../../../src/evals/protocol.ts'
import { ApiError, act, toast } from '../data/api.ts'
import { t } from '../i18n/index.ts'
import { IconButton } from '../ui/controls.tsx'

export function SaveCase({ session, seq }: { session: string; seq: number }): JSX.Element {
  const [saved, setSaved] = useState<SavedCase>()
  const save = async (): Promise<void> => {
    // A second press must not add the case again.
    if (saved?.file) return
    const answer = saved ?? (await act<SavedCase>('POST', '/evals/cases', { session, seq }))
    try {
      if (answer && !answer.file) await navigator.clipboard.writeText(answer.yaml)
      if (answer) setSaved(answer)
    } catch (error) {
      toast.value = new ApiError((error as Error).message, 400)
    }
  }
  const outcome = saved && (saved.file ? t.caseAdded(saved.file) : t.caseCopied)
  return (
    <>
      <IconButton icon={saved ? Check : Target} label={t.saveCase} onClick={save} />
      {saved && (
        <span class="figure case-saved" role="status">
          {outcome} {saved.isFollowUp && t.caseIsFollowUp}
        </span>
      )}
    </>
  )
}
