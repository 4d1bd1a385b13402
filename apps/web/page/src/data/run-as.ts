import { effect, signal } from '@preact/signals'

/** What the person has put in "Run as". Until then the server's default applies. JSON may hold a credential, so it ends with the tab. */
export const runAs = signal(sessionStorage.getItem('run-as') ?? undefined)

effect(() => {
  if (runAs.value !== undefined) sessionStorage.setItem('run-as', runAs.value)
})
