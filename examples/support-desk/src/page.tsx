import { useChat } from '@ai-sdk/react'
import { DefaultChatTransport, getToolName, isToolUIPart, type UIMessage } from 'ai'
import { type ReactNode, useEffect, useState } from 'react'
import { createRoot } from 'react-dom/client'

const POLL_MS = 2000

async function api<T>(path: string, body?: object): Promise<T> {
  const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }
  const response = await fetch(`/api/${path}`, body && post)
  if (!response.ok) throw new Error(await response.text())
  return response.json()
}

/** Hands `onLoad` what is at `path`: now, and again every few seconds. */
function usePolled<T>(path: string | false, onLoad: (value: T) => void) {
  useEffect(() => {
    if (!path) return
    let isWanted = true
    const load = () => api<T>(path).then((value) => isWanted && onLoad(value), console.warn)
    const timer = setInterval(load, POLL_MS)
    void load()
    return () => {
      isWanted = false
      clearInterval(timer)
    }
  }, [path, onLoad])
}

/** A form that shows what its action throws. */
function Form({ action, children }: { action(fields: Record<string, string>): unknown; children: ReactNode }) {
  const [error, setError] = useState('')
  async function submit(form: FormData) {
    try {
      await action(Object.fromEntries(form) as Record<string, string>)
      setError('')
    } catch (thrown) {
      setError((thrown as Error).message)
    }
  }
  return (
    <form action={submit}>
      {children}
      {error && <p role="alert">{error}</p>}
    </form>
  )
}

function SignIn() {
  return (
    <Form action={(fields) => api('sign-in', fields).then(() => location.reload())}>
      <input name="id" placeholder="Name" required />
      <input name="password" placeholder="Password" type="password" required />
      <button type="submit">Sign in</button>
    </Form>
  )
}

function Tickets() {
  const [tickets, setTickets] = useState<{ id: string; title: string }[]>([])
  const [open, setOpen] = useState<{ id: string; text?: string }>()
  usePolled(!open && 'tickets', setTickets)
  if (open) return <Ticket {...open} />
  return (
    <>
      <Form action={async ({ text }) => setOpen({ ...(await api<{ id: string }>('tickets', { text })), text })}>
        <input name="text" placeholder="How can we help?" size={40} required />
        <button type="submit">Open a ticket</button>
      </Form>
      <ul>
        {tickets.map(({ id, title }) => (
          <li key={id}>
            <button type="button" onClick={() => setOpen({ id })}>
              {title}
            </button>
          </li>
        ))}
      </ul>
    </>
  )
}

function Ticket({ id, text }: { id: string; text?: string }) {
  const transport = new DefaultChatTransport({ api: `/api/tickets/${id}` })
  const { messages, setMessages, sendMessage, status, error } = useChat({ id, transport })
  useEffect(() => void (text && sendMessage({ text })), [text, sendMessage])
  // The conversation also goes on without this page, when a manager answers.
  usePolled<UIMessage[]>(status === 'ready' && `tickets/${id}`, setMessages)
  return (
    <>
      {messages.map((message) => (
        <p key={message.id} className={message.role}>
          {linesOf(message).join('\n')}
        </p>
      ))}
      {error && <p role="alert">{error.message}</p>}
      <Form action={({ text = '' }) => void sendMessage({ text })}>
        <input name="text" placeholder="Your reply" size={40} required />
        <button type="submit" disabled={status === 'submitted' || status === 'streaming'}>
          Send
        </button>
      </Form>
    </>
  )
}

const STATES: Record<string, string> = {
  'approval-requested': 'waiting for a manager',
  'output-available': 'done',
  'output-error': 'failed',
  'output-denied': 'declined',
}

function linesOf({ parts }: UIMessage): string[] {
  return parts.flatMap((part, index) => {
    if (isToolUIPart(part)) return `[${getToolName(part)}: ${STATES[part.state] ?? 'running'}]`
    // Text just before a retry is from an answer that broke off.
    return part.type === 'text' && parts[index + 1]?.type !== 'data-retry' ? part.text : []
  })
}

function Asks() {
  const [asks, setAsks] = useState<{ id: string; userId: string; reason: string; ticket: string }[]>()
  usePolled('asks', setAsks)
  async function answer(id: string, approved: boolean) {
    await api(`asks/${id}`, { approved })
    setAsks(await api('asks'))
  }
  if (asks?.length === 0) return <p>Nothing waits for you.</p>
  return asks?.map(({ id, userId, reason, ticket }) => (
    <Form key={id} action={({ answer: word }) => answer(id, word === 'yes')}>
      <p>
        <b>{reason}</b> For {userId}: {ticket}
      </p>
      <button type="submit" name="answer" value="yes">
        Approve
      </button>
      <button type="submit" name="answer" value="no">
        Decline
      </button>
    </Form>
  ))
}

api<{ id: string; role: string }>('me')
  .catch(() => undefined)
  .then((user) =>
    createRoot(document.querySelector('main') as HTMLElement).render(
      <>
        <h1>
          <a href="/">Support desk</a>
        </h1>
        {user && (
          <Form action={() => api('sign-out', {}).then(() => location.reload())}>
            <p>
              {user.id} <button type="submit">Sign out</button>
            </p>
          </Form>
        )}
        {user ? user.role === 'manager' ? <Asks /> : <Tickets /> : <SignIn />}
      </>,
    ),
  )
