import { join } from 'node:path'
import { load } from 'cheerio'
import fc from 'fast-check'
import sharp from 'sharp'
import { describe, expect, it } from 'vitest'
import { findProgram } from '../../../test/programs.ts'
import { render } from '../src/render/render.ts'
import { THEMES } from '../src/render/themes.ts'
import { longArticle, png, scratch } from './support/files.ts'
import { preview, setup, texts } from './support/kit.ts'

const toHtml = async (markdown) =>
  (await render(markdown, { css: THEMES.jade.css, title: 't', warn() {}, drawDiagrams: async () => [] })).html(() => ({
    url: 'x',
  }))
const page = async (markdown) => load(await toHtml(markdown), null, false)

describe('text', () => {
  it.each([
    ['**注意：**先备份', '注意：'],
    ['他说**“不行”**就走了', '“不行”'],
    ['见**（附录）**第二节', '（附录）'],
  ])('makes %s bold beside Chinese punctuation', async (markdown, bold) => {
    const $ = await page(markdown)
    expect(texts($('strong'))).toEqual([bold])
    expect($.text()).not.toContain('*')
  })

  it('keeps the space between two styled words inside one of them', async () => {
    expect(await toHtml('**a** *b* `c`')).toMatch(/<\/strong><em> b<\/em>&nbsp;<code/)
  })

  it('shows a tag that is not article markup as text, and loses nothing after it', async () => {
    const text = '用 List<String>、<script>、<style> 和 <textarea> 标签。'
    expect(texts((await page(`${text}\n\n<T> 结尾`))('p'))).toEqual([text, '<T> 结尾'])
  })

  it('keeps private comments out, and shows links between notes as text', async () => {
    const $ = await page('甲%%密%%乙<!-- 密 -->\n\n%%\n密\n\n密\n%%\n\n[[笔记|丙]] [[丁]] `%%戊%%` x[[1]]')
    expect(texts($('p'))).toEqual(['甲乙', '丙 丁 %%戊%% x[[1]]'])
  })

  it.each(['[注意]: 详见 a.png', '从 10%% 到 50%% 不等'])('does not lose the prose %j', async (text) => {
    expect((await page(text)).text()).toBe(text)
  })

  it.each([
    ['Jupyter 的 %%time 和 %%bash 很常用'],
    ['for %%i in (a) do echo %%~ni'],
    ['%%time 用来计时', '正文', '%%bash 用来跑命令'],
  ])('does not take the text between two names for a comment, and warns: %s', async (...paragraphs) => {
    const { $, warnings } = await preview(paragraphs.join('\n\n'))
    expect(texts($('p'))).toEqual(paragraphs)
    expect(warnings).toEqual([expect.stringContaining('private comment')])
  })

  it('lists the main headings for [TOC]', async () => {
    expect(texts((await page('[TOC]\n\n## 甲\n### 乙\n## 丙'))('li'))).toEqual(['甲', '丙'])
    expect(texts((await page('[TOC]\n\n# 周报\n## 甲\n## 丙'))('li'))).toEqual(['甲', '丙'])
  })

  it('titles a callout', async () => {
    const $ = await page('> [!TIP]\n> 先备份\n\n> [!note] 自定\n> 正文')
    expect(texts($('blockquote p'))).toEqual(['提示', '先备份', '自定', '正文'])
  })

  it('wraps a table to scroll, and keeps its alignment', async () => {
    const $ = await page('| 甲 | 乙 |\n|:-:|--:|\n| 1 | 2 |')
    expect($('table').parent().css('overflow-x')).toBe('auto')
    expect([$('td').first().css('text-align'), $('td').last().css('text-align')]).toEqual(['center', 'right'])
  })
})

describe('the rules shared with the chat', () => {
  it.each([
    '需要3~5天，约10~20元',
    '原价20$，现价10$',
    '把$JAVA_HOME加到$PATH里',
    '若a==b且c==d',
    '打开https://example.com/a_b_，然后保存',
  ])('shows %s as written', async (text) => expect((await page(text)).text()).toBe(text))

  it('keeps every cell around a bar in a formula or in code', async () => {
    const $ = await page('| 甲 | 乙 |\n|---|---|\n| $P(A|B)$ | 条件 |\n| `a || b` | 或 |')
    expect([$('td svg').attr('aria-label'), texts($('td'))]).toEqual(['P(A|B)', ['', '条件', 'a || b', '或']])
  })

  it('warns where it shows the source', async () => {
    const { $, warnings } = await preview('设 $x+y $ 为和')
    expect([$.text(), warnings]).toEqual(['设 $x+y $ 为和', [expect.stringContaining('$x+y $ is shown as written')]])
  })

  it('lets a formula that is wider than a phone scroll within its line', async () => {
    const $ = await page(`$x$ 和 $${'a+'.repeat(30)}b$`)
    expect([...$('svg')].map((svg) => $(svg).parent().css('overflow-x'))).toEqual([undefined, 'auto'])
  })
})

describe("other editors' Markdown", () => {
  it.each([
    ['::: tip\n先备份。\n:::', ['提示', '先备份。']],
    ['前文\n:::warning 小心 **点**\n正文\n:::\n后文', ['小心 点', '正文']],
    [':::note[自定]\n甲\n::: tip\n乙\n:::\n丙\n:::', ['自定', '甲', '提示', '乙', '丙']],
    ['::: tip\n```\n:::\n```\n甲\n:::', ['提示', '甲']],
    ['- 甲\n\n  ::: tip\n  乙\n  :::\n- 丙', ['提示', '乙']],
  ])('makes a callout of %j', async (markdown, paragraphs) => {
    expect(texts((await page(markdown))('blockquote p'))).toEqual(paragraphs)
  })

  it.each([
    ['周五补货。 ^k3f9a2', '周五补货。'],
    ['- 补货 ^my-id', '补货'],
    ['> 引文\n\n^37066d', '引文'],
    ['见 [[#^k3f9a2|上文]] 和 [[周报#^k3f9a2]]', '见 上文 和 周报'],
    ['结果是 2 ^10', '结果是 2 ^10'],
    ['`a ^k3f9a2`', 'a ^k3f9a2'],
  ])('hides the block ids in %j, and nothing else', async (markdown, text) => {
    expect((await page(markdown)).text()).toBe(text)
  })

  it('puts a reading above its characters', async () => {
    const $ = await page('[汉字]{hàn zì}和[注音]^(zhù yīn)，a[i]{x}')
    expect($.text()).toBe('汉字hàn zì和注音zhù yīn，a[i]{x}')
    expect(texts($('rt'))).toEqual(['hàn zì', 'zhù yīn'])
  })

  it("shows a slider's pictures without its signs", async () => {
    const $ = await page('<![甲](a.png),![乙](b.png)>')
    expect([$('img').length, $.text()]).toEqual([2, ''])
  })

  it.each([
    ['typora-root-url', '---\ntypora-root-url: ..\n---\n![](/img/p.png)'],
    ['an embed with a place on the page', '![[../img/p.png#center|300]]'],
    ['an embed with a size in a table', '| 图 | 注 |\n|---|---|\n| ![[../img/p.png|300]] | 甲 |'],
  ])('finds the image of %s', async (_, markdown) => {
    const kit = await setup({ 'posts/a.md': markdown, 'img/p.png': await png() })
    const { $, warnings } = await kit.preview({ markdownPath: 'posts/a.md' })
    expect([$('img').attr('src').slice(0, 14), warnings]).toEqual(['data:image/png', []])
  })

  it.each([
    ['::: tip\n没有结束', 'no ::: closes it'],
    ['```plantuml\nA -> B\n```', 'plantuml block is shown as code'],
    ['正文\n\n[^旧]: 没人引用', '[^旧]'],
  ])('warns of %j', async (markdown, warning) => {
    expect((await preview(markdown)).warnings).toEqual([expect.stringContaining(warning)])
  })
})

describe('lists', () => {
  it.each(['- 甲\n- 乙', '- 甲\n\n- 乙\n', '<ul>\n <li>甲</li>\n <li>乙</li>\n</ul>'])(
    'gives %j exactly two bullets',
    async (markdown) => {
      const html = await toHtml(markdown)
      expect(texts(load(html)('ul > li > section'))).toEqual(['甲', '乙'])
      expect(html).not.toMatch(/>\s|\s</)
    },
  )

  it('flattens inner lists into sections with markers in the text', async () => {
    const $ = await page('1. 甲\n   - 乙\n\n     3. 丙\n     4. 丁\n2. 戊')
    expect($('ul, ol')).toHaveLength(1)
    expect(texts($('li'))).toEqual(['甲◦乙3. 丙4. 丁', '戊'])
  })

  it('puts a long number in the text, where the edge of the screen cannot cut it', async () => {
    expect((await page('2020. 成立\n2024. 上市')).text()).toMatch(/^2020\.\s成立2024\.\s上市$/)
  })

  it('keeps a starting number, and draws tasks', async () => {
    const $ = await page('7. 甲\n\n文\n\n- [x] 乙\n- [ ] 丙')
    expect($('ol').attr('start')).toBe('7')
    expect($.text()).toBe('甲文☑\ufe0e乙☐丙')
  })
})

describe('code', () => {
  const codeOf = ($) => texts($('pre br').replaceWith('\n').end().find('pre'))[0]

  it('colours it, with no space left alone between two spans', async () => {
    const html = await toHtml('```js\nconst ok = true\nasync function f() {\n\treturn null\n}\n```')
    expect(html).toMatch(/<span style="color:#\w+">const<\/span>/)
    expect(html).not.toMatch(/>(&nbsp;| )+<span/)
    expect(codeOf(load(html))).toBe('const ok = true\nasync function f() {\n    return null\n}')
  })

  it('colours a less common language too', async () => {
    expect(texts((await page('```dockerfile\nFROM node\n```'))('code span'))).toEqual(['FROM'])
  })

  it('keeps every character of any code', async () => {
    const pieces = fc.constantFrom(
      ' ',
      '  ',
      '\n',
      'const',
      '"',
      '/*',
      '<b>',
      '&amp;',
      '中',
      '$x$',
      '![[a.png]]',
      '%%',
      '1',
    )
    const languages = fc.constantFrom('js', 'html', 'python', 'unknown', '')
    await fc.assert(
      fc.asyncProperty(fc.array(pieces, { maxLength: 25 }), languages, async (parts, language) => {
        const code = `x${parts.join('')}x`
        expect(codeOf(await page(`\`\`\`${language}\n${code}\n\`\`\``))).toBe(code)
      }),
    )
  })
})

describe('links', () => {
  it.each(['#结论', './other.md', 'javascript:void(0)', ''])(
    'keeps the text of a link to %j and drops the link',
    async (href) => {
      const $ = await page(`见[结论](${href})。`)
      expect($('a')).toHaveLength(0)
      expect($.text()).toBe('见结论。')
    },
  )

  it('numbers links and footnotes in one sequence, each once', async () => {
    const $ = await page(
      '[甲](https://a.example/x)[^n][乙](https://a.example/x) <https://b.example>\n\n[^n]: 见[丙](https://c.example)',
    )
    expect(texts($('p').first())).toEqual(['甲[1][2]乙[1] https://b.example'])
    expect(texts($('section > section > section'))).toEqual([
      '[1]甲：https://a.example/x',
      '[2]见丙 (https://c.example)',
    ])
  })

  it("keeps only WeChat's own links", async () => {
    const $ = await page(
      '[a](https://mp.weixin.qq.com/s?a=1&b=2) [b](https://mp.weixin.qq.com.example/s) [c](https://mp.weixin.qq.com@example.com)',
    )
    expect(
      $('a')
        .toArray()
        .map((link) => link.attribs.href),
    ).toEqual(['https://mp.weixin.qq.com/s?a=1&b=2'])
  })
})

describe('odd markup', () => {
  it.each(['if a<b and c>d then', '当 x<a 且 y>b 时', 'a <script> <script> b'])('keeps %j as text', async (text) => {
    expect((await page(text)).text()).toBe(text)
  })

  it('makes one picture of a drawing inside a drawing', async () => {
    const { $, warnings } = await preview('<svg width="90" height="90"><svg></svg><rect width="9" height="9"/></svg>')
    expect([$('img').length, $.text(), warnings]).toEqual([1, '', []])
  })

  it.each([
    ['tags', `${'<div>'.repeat(20_000)}x`],
    ['quotes', `${'>'.repeat(200)} x`],
    ['lists', Array.from({ length: 60 }, (_, depth) => `${'  '.repeat(depth)}- x`).join('\n')],
  ])('refuses %s nested too deep to show whole', async (_, markdown) => {
    expect((await preview(markdown)).error).toMatchObject({ code: 'LIMIT', message: expect.stringContaining('nests') })
  })

  it('leaves a line of data in a code block unhighlighted', async () => {
    const source = `const data = ${'a'.repeat(100_000)}`
    const $ = await page(`\`\`\`js\n${source}\n\`\`\``)
    expect([texts($('pre')), $('pre span').length]).toEqual([[source], 0])
  })

  it('leaks no front matter that holds a line separator', async () => {
    expect((await preview('---\nnote: a\u2028b\n---\n正文')).$.text()).toBe('正文')
  })
})

describe('formulas', () => {
  it('draws them as self-contained SVG, and leaves prices alone', async () => {
    const $ = await page('当$x^2$时，$5 和 $10，\\(\\mathbb{R}\\)\n\n$$\\frac{a}{b}$$')
    expect(
      $('svg')
        .toArray()
        .map((svg) => svg.attribs['aria-label']),
    ).toEqual(['x^2', '\\mathbb{R}', '\\frac{a}{b}'])
    expect(
      $('svg')
        .toArray()
        .every((svg) => $(svg).find('path').length > 0),
    ).toBe(true)
    expect($('defs, use, [id]')).toHaveLength(0)
    expect($.text()).toBe('当时，$5 和 $10，')
  })

  it.each([
    ['$$a=b$$ 其中\n\n## 下一节', ['a=b'], '其中下一节'],
    ['设 $$a=b$$ 成立', ['a=b'], '设 成立'],
    ['$$\na\n=\nb\n$$，于是\n\n后文', ['a\n=\nb'], '，于是后文'],
    ['> $$\n> a\n> $$\n\n- \\[\n  b\n  \\]', ['a', 'b'], ''],
    ['\\[x^2\\]\n\n```math\ny\n```', ['x^2', 'y'], ''],
    ['花了 $5，见`$x`', [], '花了 $5，见$x'],
    ['$$ 没有结束\n\n后文', [], '$$ 没有结束后文'],
    ['\\[1\\] 张三\n\n\\[2\\] 见 a\\[0\\]\n\n\\[图片\\]', [], '[1] 张三[2] 见 a[0][图片]'],
  ])('tells the formulas in %j from the text around them', async (markdown, formulas, text) => {
    const $ = await page(markdown)
    expect([...$('svg')].map((svg) => svg.attribs['aria-label'])).toEqual(formulas)
    expect($.text().replace(/\s+/g, ' ').trim()).toBe(text)
  })

  it('keeps the space before one that follows another, or a styled word', async () => {
    const $ = await page('$1$ $2$，**甲** $x$')
    $('svg').replaceWith('□')
    expect($.text().replace(/\s/g, ' ').trim()).toBe('□ □，甲 □')
  })

  it('draws the chemistry and the short names that the chat does, with no private glyph', async () => {
    const { $, warnings } = await preview(
      String.raw`$\bm{x} \in \R$，$30\degree$，$\argmax_x f$，$\ce{2H2 + O2 -> 2H2O}$，$\ce{A <=> B\bond{~}C}$`,
    )
    expect(warnings).toEqual([])
    expect($('svg[role=img]')).toHaveLength(5)
    expect($.text()).not.toMatch(/\p{Co}/u)
  })

  it('shows a broken one as text with a warning, and keeps macros to their article', async () => {
    expect((await preview('$\\newcommand{\\mine}{y}\\mine$ $\\mine$')).$('svg')).toHaveLength(2)
    const { $, warnings } = await preview('$\\mine$')
    expect(texts($('code'))).toEqual(['$\\mine$'])
    expect(warnings).toEqual([expect.stringContaining('Undefined control sequence')])
  })

  it('lets no link through', async () => {
    expect(
      await toHtml('$\\mmlToken{mi}[href="https://a.example"]{x}$').then((html) => load(html)('a, [href]')),
    ).toHaveLength(0)
  })
})

describe('styles', () => {
  it('gives each theme a look of its own, all inline', async () => {
    const kit = await setup(await longArticle())
    const headings = new Set()
    for (const theme of Object.keys(THEMES)) {
      const { $, html, warnings } = await kit.preview({ markdownPath: '文章.md', theme })
      expect(warnings).toEqual([])
      expect($('style, [class], [id], div')).toHaveLength(0)
      expect(html).not.toContain('var(')
      headings.add($('h2').attr('style'))
    }
    expect(headings.size).toBe(3)
  })

  it('applies custom CSS over the theme, with its variables and pseudo-elements', async () => {
    const css =
      '\ufeff:root { --accent: #123456 } h2::before { content: "\\201C<b>" } p { position: fixed; background: url(a.png) }'
    const customCss = join(scratch({ 'my.css': css }), 'my.css')
    const { $, warnings } = await preview('<style>p { color: var(--none, red) }</style>\n\n## 甲\n\n乙', { customCss })
    expect($('h2').attr('style')).toContain('#123456')
    expect($('h2').text()).toBe('“<b>甲')
    expect($('p').attr('style')).toMatch(/^margin:[^;]+;color:red$/)
    expect(warnings).toHaveLength(2)
  })

  it('survives variables that refer to each other', async () => {
    const { $, warnings } = await preview('<p style="--a: var(--b); --b: var(--a) var(--a); color: var(--a)">甲</p>')
    expect($('p').css('color')).toBeUndefined()
    expect(warnings).toEqual([expect.stringContaining('no value')])
  })

  it('lets nothing active through, whatever the markup', async () => {
    const pieces = fc.constantFrom(
      ...[
        '<script>',
        '</script>',
        '<svg>',
        '</svg>',
        '<style>',
        '</style>',
        '<iframe src=x>',
        '<!--',
        '-->',
        '<![CDATA[',
      ],
      ...[
        '<img src=x onerror=f()>',
        '<a href="javascript:f()">',
        '<p id=a onclick=f() style="',
        '<table>',
        '<td>',
        '<li>',
        '<ul>',
      ],
      ...[
        '<div ',
        '</div>',
        '</p>',
        '<pre>',
        '"',
        '>',
        '<',
        '}',
        '{',
        '\n',
        '\n\n',
        '- ',
        '> ',
        '[^a]',
        '[^a]: ',
        '# ',
        '字',
      ],
    )
    await fc.assert(
      fc.asyncProperty(fc.array(pieces, { maxLength: 14, size: 'max' }), async (parts) => {
        const $ = await page(parts.join(''))
        expect($('script, style, iframe, svg, a, [id], [onerror], [onclick]')).toHaveLength(0)
      }),
      { numRuns: 300 },
    )
  })
})

describe.skipIf(!findProgram('chromium'))('Mermaid', () => {
  it('draws a diagram as a picture, and shows a broken one as code', async () => {
    const { $, warnings } = await preview('```mermaid\ngraph LR\n开始 --> 结束\n```\n\n```mermaid\ngraph ???\n```')
    const { channels } = await sharp(Buffer.from($('figure img').attr('src').split(',')[1], 'base64')).stats()
    expect([channels[0].min < 100, channels[0].max]).toEqual([true, 255])
    expect(texts($('pre'))).toEqual(['graph ???'])
    expect(warnings).toEqual([expect.stringContaining('Mermaid')])
  })
})

describe('the preview', () => {
  it('gives the model a summary, and the person a phone-width page', async () => {
    const kit = await setup({ 'a.md': '---\ntitle: a<b>\n---\n![](p.png)', 'p.png': await png() })
    const result = await kit.preview()
    expect(result.text).toBe('Rendered 《a<b>》 with 1 image. No problems were found.')
    expect(kit.asked).toEqual([])
    const card = kit.tools.get('preview_article').presentResult({}, result)
    expect(card).toMatchObject({ card: 'html', width: 375 })
    expect(load(card.html)('h1').text()).toBe('a<b>')
    expect(load(card.html)('img').attr('src')).toMatch(/^data:image\/png;base64,/)
  })

  it('puts its warnings first, with their count', async () => {
    const kit = await setup({ 'a.md': '![](a<b.png) ![](c.png)' })
    const result = await kit.preview()
    expect(result.text).toMatch(/^2 warnings:\n- .*a<b\.png.*\n- .*c\.png.*\nRendered/)
    const first = load(kit.tools.get('preview_article').presentResult({}, result).html)('body > :first-child')
    expect([first.find('summary').text(), texts(first.find('li'))]).toEqual(['2 warnings', result.warnings])
  })

  it('warns of all that would stop publishing', async () => {
    const { warnings } = await preview(`# ${'长'.repeat(65)}\n\n![](gone.png)`)
    expect(warnings).toEqual([expect.stringContaining('65 characters'), expect.stringContaining('gone.png')])
  })

  it('shows a diagram as code where there is no browser', async () => {
    const { $, warnings } = await preview('```mermaid\ngraph LR\n```', { browserPath: join(scratch(), 'none') })
    expect(texts($('pre'))).toEqual(['graph LR'])
    expect(warnings).toEqual([expect.stringContaining('browserPath')])
  })
})
