import type { RefObject } from 'preact'
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'

const NEAR_END_PX = 40
const NEAR_START_PX = 600

interface Scroll {
  ref: RefObject<HTMLDivElement | null>
  isAway: boolean
  toEnd(): void
}

interface Options {
  /** Changes when rows are added above. What was being read then stays where it was. */
  start: unknown
  /** While it is, opening a card does not stop the following. */
  isGrowing: boolean
  onNearStart(): void
}

/** Keeps a scroller at its end while its content grows, until the person scrolls up. */
export function useScroll(options: Options): Scroll {
  const ref = useRef<HTMLDivElement>(null)
  const [isAway, setAway] = useState(false)
  const place = useMemo(() => ({ follows: true, top: 0, fromEnd: 0, options }), [])
  place.options = options
  const toEnd = (): void => {
    place.follows = true
    ref.current?.scrollTo({ top: ref.current.scrollHeight })
  }

  useLayoutEffect(() => {
    const element = ref.current as HTMLElement
    const measure = (): void => {
      const { scrollTop, scrollHeight, clientHeight } = element
      const distance = scrollHeight - scrollTop - clientHeight
      if (scrollTop < place.top && distance > 1) place.follows = false
      else if (distance < NEAR_END_PX) place.follows = true
      Object.assign(place, { top: scrollTop, fromEnd: scrollHeight - scrollTop })
      setAway(!place.follows && distance > NEAR_END_PX)
      if (scrollTop < NEAR_START_PX) place.options.onNearStart()
    }
    const observer = new ResizeObserver(() => {
      if (place.follows) toEnd()
      measure()
    })
    for (const each of [element, ...element.children]) observer.observe(each)
    element.addEventListener('scroll', measure)
    // Opening a card must not pull it out from under the pointer.
    element.addEventListener('click', ({ target }) => {
      if (!place.options.isGrowing && (target as Element).closest('.fold-head')) place.follows = false
    })
    return () => observer.disconnect()
  }, [])

  useLayoutEffect(() => {
    if (!place.follows) ref.current?.scrollTo({ top: ref.current.scrollHeight - place.fromEnd })
  }, [options.start])

  return { ref, isAway, toEnd }
}
