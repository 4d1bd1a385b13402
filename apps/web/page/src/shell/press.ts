let pressed: (() => void)[] | undefined

addEventListener('pointerdown', press, { capture: true })
for (const type of ['pointerup', 'pointercancel']) addEventListener(type, release, { capture: true })

function press({ button }: PointerEvent): void {
  // Another button may open a menu, which takes the release.
  if (button === 0) pressed ??= []
}

function release(): void {
  const waiting = pressed ?? []
  pressed = undefined
  for (const action of waiting) action()
}

/** A change that moves a button while it is pressed loses the click, so it waits for the release, just before the click. */
export function afterPress(action: () => void): void {
  if (pressed) pressed.push(action)
  else action()
}
