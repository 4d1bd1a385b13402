// Browsers draw no bars, strokes or aligned rows without Temml's styles, and no tall brackets without a math font.
import 'temml/dist/Temml-Local.css'
import './formula-font.css'
import temml from 'temml'

/** Temml builds MathML nodes, and by default refuses the commands that link to or load anything. */
export function drawFormula(tex: string, host: HTMLElement, isDisplay: boolean): void {
  temml.render(tex, host, { displayMode: isDisplay, throwOnError: true, maxSize: [20, 400] })
}
