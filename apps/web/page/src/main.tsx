import '@fontsource-variable/inter'
import '@fontsource-variable/jetbrains-mono'
import './styles/base.css'
import './styles/controls.css'
import './styles/shell.css'
import './styles/content.css'
import './styles/calls.css'
import './styles/tools.css'
import './styles/chat.css'
import './styles/screens.css'
import './styles/evals.css'
import { render } from 'preact'
import { connect } from './data/feed.ts'
import { followState } from './data/store.ts'
import { App } from './shell/app.tsx'
import { ignoreRepeats } from './shell/repeats.ts'

ignoreRepeats()
connect()
followState()
render(<App />, document.body)
