import type { JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { lazy } from './lazy.ts'

const SHORT_TEX_CHARS = 40

const loadDrawing = lazy(() => import('./formula-drawing.ts'))

interface FormulaProps {
  tex: string
  /** What is shown until the formula is drawn, or if it cannot be. */
  source: string
  isDisplay: boolean
}

export function Formula({ tex, source, isDisplay }: FormulaProps): JSX.Element {
  const drawing = loadDrawing()
  const host = useRef<HTMLElement>(null)
  useLayoutEffect(() => {
    const element = host.current as HTMLElement
    element.textContent = source
    try {
      drawing?.drawFormula(tex, element, isDisplay)
    } catch {
      element.textContent = source
    }
  }, [drawing, source, tex, isDisplay])
  // A keyboard must be able to reach what scrolls.
  const mayScroll = isDisplay || tex.length > SHORT_TEX_CHARS
  return <span ref={host} class={isDisplay ? 'formula display' : 'formula'} tabIndex={mayScroll ? 0 : undefined} />
}
