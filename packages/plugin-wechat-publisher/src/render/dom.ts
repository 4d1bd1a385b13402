import { type AnyNode, type ChildNode, Element, hasChildren, isTag, isText, type ParentNode, Text } from 'domhandler'

const BLOCK =
  /^(body|section|div|p|h[1-6]|blockquote|[uod]l|li|pre|table|t(head|body|foot|[rhd])|(fig)?caption|figure|hr)$/

export const isBlock = (node: AnyNode | null | undefined): boolean => !!node && isTag(node) && BLOCK.test(node.name)

export const isNamed = (node: AnyNode | null | undefined, ...names: string[]): node is Element & { name: string } =>
  !!node && isTag(node) && names.includes(node.name)

/** Strings become text, so nothing given here is ever read as markup. */
export function element(name: string, className: string, ...children: (ChildNode | string)[]): Element {
  const made = new Element(name, className ? { class: className } : {})
  setChildren(made, children)
  return made
}

export function setChildren(parent: ParentNode, children: (ChildNode | string)[]): void {
  const nodes = children.map((child) => (typeof child === 'string' ? new Text(child) : child))
  nodes.forEach((node, index) => {
    Object.assign(node, { parent, prev: nodes[index - 1] ?? null, next: nodes[index + 1] ?? null })
  })
  parent.children = nodes
}

/** Turns an element into another where it stands, which costs nothing however many siblings it has. */
export function become(node: Element, { name, attribs, children }: Element): void {
  Object.assign(node, { name, attribs })
  setChildren(node, children)
}

export const copyOf = (node: Element): Element =>
  Object.assign(element(node.name, '', ...node.children), { attribs: node.attribs })

export const textOf = (node: AnyNode): string =>
  isText(node) ? node.data : hasChildren(node) ? node.children.map(textOf).join('') : ''

/** The children that are more than white space. */
export const contentOf = (node: Element): ChildNode[] =>
  node.children.filter((child) => !isText(child) || child.data.trim())

/** The text that a node starts with, unless something else comes first. */
export function leadingText(node: AnyNode | undefined): Text | undefined {
  return node && (isText(node) ? node : hasChildren(node) ? leadingText(node.children[0]) : undefined)
}
