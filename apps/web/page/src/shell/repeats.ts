function swallow(event: Event): void {
  event.preventDefault()
  event.stopImmediatePropagation()
}

/**
 * Makes a double click, or a held Enter, one action on every control.
 * The repeat would act again, or act on whatever the first one brought under the pointer.
 */
export function ignoreRepeats(): void {
  const first = { capture: true }
  let isSecondPress = false
  addEventListener('click', (event) => event.detail > 1 && swallow(event), first)
  addEventListener(
    'keydown',
    (event) => {
      isSecondPress = false
      if (event.repeat && event.key === 'Enter' && !event.shiftKey) swallow(event)
    },
    first,
  )
  // A press outside a dialog closes it before there is a click to swallow.
  addEventListener(
    'mousedown',
    (event) => {
      isSecondPress = event.detail > 1
    },
    first,
  )
  addEventListener('cancel', (event) => isSecondPress && swallow(event), first)
}
