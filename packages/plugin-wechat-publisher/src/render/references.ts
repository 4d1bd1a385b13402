import type { CheerioAPI } from 'cheerio/slim'
import type { ChildNode, Element } from 'domhandler'
import { become, contentOf, element, textOf } from './dom.ts'
import { hangingItem } from './lists.ts'

/** WeChat refuses an article that links anywhere but to itself. Other links join the footnotes as numbered notes. */
export function numberReferences($: CheerioAPI, warn: (message: string) => void): void {
  const footnotes = new Map(
    $('[data-note-text]')
      .toArray()
      .map((note) => [note.attribs['data-note-text'], note]),
  )
  const notes = new Map<string, { number: number; content(): (ChildNode | string)[] }>()
  const markFor = (key: string, content: () => (ChildNode | string)[]): Element => {
    const note = notes.get(key) ?? { number: notes.size + 1, content }
    notes.set(key, note)
    return element('sup', 'note-mark', `[${note.number}]`)
  }

  for (const node of $('a, sup[data-note]').toArray()) {
    const { href = '', title, 'data-note': id } = node.attribs
    if (id !== undefined) {
      const note = footnotes.get(id)
      become(
        node,
        markFor(id, () => (note ? contentOf(note) : [])),
      )
      continue
    }
    const address = href.trim().replace(/^\/\//, 'https://')
    const url = URL.parse(address)
    if (url && isWeChatPage(url)) {
      node.attribs.href = url.href
      continue
    }
    const text = textOf(node).trim()
    const shown = address.replace(/^(mailto|tel):/i, '')
    const { children } = node
    if (!url || !/^(https?|ftp|mailto|tel):$/.test(url.protocol)) {
      if (href && !href.startsWith('#'))
        warn(`Readers could not open the link to ${href.slice(0, 200)}, so only its text is kept.`)
      become(node, element('span', '', ...children))
    } else if (text === shown || text === address) {
      become(node, element('span', 'link url', ...children))
    } else if ($(node).closest('[data-note-text]').length) {
      become(node, element('span', '', ...children, ' (', element('span', 'url', shown), ')'))
    } else {
      const label = title || text
      const mark = markFor(address, () => [label && `${label}：`, element('span', 'url', shown)])
      become(node, element('span', 'link', ...children, mark))
    }
  }

  $('[data-note-text]').remove()
  if (!notes.size) return
  const heading = /\p{Script=Han}/u.test($('body').text()) ? '注释与参考' : 'Notes'
  const items = [...notes.values()].map(({ number, content }) => hangingItem(`[${number}]`, content()))
  $('body').append(element('section', 'notes', element('p', 'notes-title', heading), ...items))
}

const isWeChatPage = (url: URL): boolean =>
  /^https?:$/.test(url.protocol) && url.host === 'mp.weixin.qq.com' && !url.username && !url.password
