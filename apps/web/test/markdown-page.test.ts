import { fileURLToPath } from 'node:url'
import { describe, expect, test } from 'vitest'
import { executablePath, expectAccessible, shows, visit } from './browser.ts'
import { eventually, serve } from './server.ts'

const PHONE = { locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 390, height: 844 } }
const LONG_SUM = Array.from({ length: 30 }, (_, index) => `a_{${index}}`).join(' + ')

/** The model's answer, as a Chinese reader sees it on a phone. */
async function answered(text) {
  const page = await visit(await serve({ script: [text] }), '/chat', PHONE)
  await page.getByRole('textbox', { name: '消息' }).fill('请讲')
  await page.getByRole('button', { name: '发送', exact: true }).click()
  await page.getByRole('button', { name: '重试', exact: true }).waitFor()
  return { page, answer: page.locator('.prose') }
}

const box = (locator) => locator.first().boundingBox()
const scrolls = (locator) => locator.evaluate((node) => node.scrollWidth > node.clientWidth)

describe.skipIf(!executablePath)('Markdown in the chat', () => {
  test('keeps ranges, prices, variables, cells and the end of a link', async () => {
    const lines = [
      '需要3~5天，约10~20元',
      '原价20$，现价10$',
      '把$JAVA_HOME加到$PATH里',
      '打开https://example.com/a，然后保存',
    ]
    const table = '| 写法 | 含义 |\n|---|---|\n| $P(A|B)$ | 条件概率 |\n| `a || b` | 逻辑或 |'
    const { answer } = await answered([...lines, table, '- [x] 已办\n- [ ] 待办', '3. **注意：**第三'].join('\n\n'))
    await answer.locator('td math').waitFor()
    expect(await answer.locator('p').allInnerTexts()).toEqual(lines)
    expect(await answer.getByRole('link').getAttribute('href')).toBe('https://example.com/a')
    expect(await answer.locator('td').allTextContents()).toEqual(['P(A|B)', '条件概率', 'a || b', '逻辑或'])
    expect(await answer.locator('li.task').allInnerTexts()).toEqual(['☑ 已办', '☐ 待办'])
    expect(await answer.locator('ol[start="3"] strong').innerText()).toBe('注意：')
  })

  test('draws bars, strokes, aligned rows and tall brackets', async () => {
    const { answer } =
      await answered(String.raw`$P(\overline{A})$，$\underline{b}$，$\cancel{c}$，$ a^2 + b^2 $，$\nosuch{x}$
如下：
$$
\left( \begin{matrix} 1 \\ 2 \\ 3 \\ 4 \end{matrix} \right)
=
- x
$$
\begin{align} a &= 1 \\ a + b + c &= 2 \end{align}`)
    await eventually(async () => expect(await answer.locator('math').count()).toBe(6))
    const style = (selector, name) =>
      answer.locator(selector).evaluate((node, property) => getComputedStyle(node)[property], name)
    expect(await style('.tml-overline', 'borderTopStyle')).toBe('solid')
    expect(await style('.tml-underline', 'borderBottomStyle')).toBe('solid')
    expect((await box(answer.locator('.tml-cancel'))).width).toBeGreaterThan(0)
    expect(await style('mtr:first-child > .tml-right:has(mi)', 'textAlign')).toMatch(/right/)
    const matrix = answer.locator('.display').first()
    await eventually(async () =>
      expect((await box(matrix.locator('mo'))).height).toBeGreaterThan(
        0.8 * (await box(matrix.locator('mtable'))).height,
      ),
    )
    expect(await answer.locator('h2, li').count()).toBe(0)
    await shows(answer, '$\\nosuch{x}$')
  })

  test('scrolls a Chinese table and a long formula by themselves', async () => {
    const row = (cell) => `|${` ${cell} |`.repeat(5)}`
    const table = [row('适用场景'), row('---'), row('适合需要频繁读写的小型项目')].join('\n')
    const { page, answer } = await answered(`${table}\n\n$$${LONG_SUM}$$\n\n即 $\\frac{${LONG_SUM}}{2}$ 而已`)
    await eventually(async () => expect(await answer.locator('math').count()).toBe(2))
    for (const part of await answer.locator('.table, .formula').all()) expect(await scrolls(part)).toBe(true)
    const fade = () => answer.locator('.table').evaluate((node) => getComputedStyle(node).maskImage)
    await eventually(async () => expect(await fade()).toContain('gradient'))
    await answer.locator('.table').evaluate((node) => node.scrollTo(node.scrollWidth, 0))
    await eventually(async () => expect(await fade()).toBe('none'))
    expect((await box(answer.locator('td'))).width).toBeGreaterThan(120)
    for (const outer of [answer, page.locator('html')]) expect(await scrolls(outer)).toBe(false)
    expect((await box(answer)).width).toBeLessThan(390)
    await expectAccessible(page)
  })
})

test.skipIf(!executablePath)('an article’s preview counts its warnings first, and fits a phone', async () => {
  const row = (cell) => `|${` ${cell} |`.repeat(5)}`
  const table = [row('适用场景'), row('---'), row('适合需要频繁读写的小型项目')].join('\n')
  const files = { '周报.md': `# 周报\n\n原价20$，现价10$，体积是长*宽*高，$x+y $\n\n${table}\n\n$$${LONG_SUM}$$` }
  const publisher = fileURLToPath(new URL('../../../packages/plugin-wechat-publisher', import.meta.url))
  const web = await serve({ files, args: ['--plugin', publisher] })
  const { id } = await web.call('preview_article', { markdownPath: '周报.md' })
  const preview = (await visit(web, `/calls/${id}`, PHONE)).locator('iframe').contentFrame()
  await shows(preview.locator('body'), /^2 warnings.*周报\s+原价20\$，现价10\$，体积是长\*宽\*高，\$x\+y \$/s)
  expect(await scrolls(preview.locator('table').locator('..'))).toBe(true)
  expect(await scrolls(preview.locator('html'))).toBe(false)
})
