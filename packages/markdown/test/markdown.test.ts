import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { createMarkdown } from '../src/index.ts'

/** What a reader sees, with each formula as ⟦TeX⟧, or ⟪TeX⟫ where it is a block. */
function read(markdown) {
  const warnings = []
  const md = createMarkdown((message) => warnings.push(message))
  const html = md
    .render(markdown)
    .replace(/<span class="math"[^>]*>(.*?)<\/span>/gs, '⟦$1⟧')
    .replace(/<section class="math-block"[^>]*>(.*?)<\/section>/gs, '⟪$1⟫\n')
  const textOf = (markup) =>
    markup
      .replace(/<[^>]*>/g, '')
      .replace(/&\w+;/g, md.utils.unescapeAll)
      .trim()
  const all = (pattern, within = html) => [...within.matchAll(pattern)].map((match) => match[1])
  return {
    html,
    warnings,
    text: textOf(html),
    links: all(/href="(.*?)"/g).map((href) => decodeURI(textOf(href))),
    rows: all(/<tr>(.*?)<\/tr>/gs).map((row) => all(/<t[hd][^>]*>(.*?)<\/t[hd]>/gs, row).map(textOf)),
  }
}

describe('ordinary text', () => {
  it.each([
    '需要3~5天，约10~20元',
    '需要3~~5天，约10~~20元',
    '需要3天~~5天，10元~~20元，-5℃~~-1℃，3℃~~8℃',
    '三~~五天，周一~~周五',
    '好的~谢谢~',
    '好的~~，明天见~~',
    '获奖：张**、李**、王**。',
    '密码是****，账号是****',
    'SELECT COUNT(*), SUM(*) FROM t',
    '/usr/*/bin/* 和 src/**/*.ts 和 lib/**/*.js',
    '忽略**/*.log和**/*.tmp',
    '>=90分为优秀',
    '如[图1](见下文)，调用 handlers[name](event)',
    '2*3=6，4*5=20',
    'a*b*c and (a+b)*(c+d)*e',
    'x**2+y**2',
    '体积=长*宽*高',
    '单价*数量=总价，总价*折扣=实付',
    'C:\\Users\\me\\.ssh\\_old 和 %APPDATA%\\.cache 和 \\\\server\\share',
    '删除 D:\\资料\\*.txt 和 D:\\资料\\(旧)',
    '你好 ^_^ 再见 ^_^，唉 -_- 唉 -_- (*^_^*)',
    '138****1234和139****5678',
    '删除*.log和*.tmp',
    '改 __init__.py 里的 __repr__()',
    '[注意]: 先备份',
    '[1]: 张三，《文集》，2020',
    '[TODO]: later',
    '原价20$，现价10$',
    '原价$20，现价$10。',
    '原价 20 $，现价 10 $',
    '$5 and $10, or $5-$10, or $5/$10',
    '$ 5 - $ 10',
    '5 $ or 10 $',
    'US$5 and HK$39',
    '把$JAVA_HOME加到$PATH里',
    '把 $JAVA_HOME 加到 $PATH 里',
    '把$HOME\\bin加到$PATH里',
    'export PATH=$JAVA_HOME/bin:$PATH',
    '用$_GET和$_POST取值',
    '$HOME/$USER and $(pwd)/$(date) and $(CC) $(CFLAGS)',
    "$('#a').val($('#b'))",
    '$?，$#和$@',
    '$$ 是进程号，$$ 不变',
    '单价($)和总价($)',
    'Prices: $, $$ or $$$',
    '=$A$1+$B$2',
    'Outer$Inner$1.class',
    '$ npm install\n$ npm test',
    '$ export A=1\n$ ls',
  ])('shows %j as written', (markdown) => {
    expect(read(markdown)).toMatchObject({ text: markdown, warnings: [] })
  })

  it.each([
    ['原价~~100~~80元', '<s>100</s>'],
    ['限时3天，~~100元~~80元，~~删了。~~，好', '<s>100元</s>80元，<s>删了。</s>，好'],
    ['输入**/help**，或（**退出**）', '<strong>/help</strong>，或（<strong>退出</strong>）'],
    ['>1. 甲', '<blockquote>'],
    ['>2024年，他说', '<blockquote>'],
    ['[![图](a)](b.md)', '<a href="b.md"><img src="a"'],
    ['这是*重点*。', '<em>重点</em>'],
    ['*重点*内容，这是 *次要* 内容', '<em>重点</em>内容，这是 <em>次要</em>'],
    ['考虑*击穿*与*雪崩*问题', '<em>击穿</em>与<em>雪崩</em>'],
    ['这是**重点**内容', '<strong>重点</strong>'],
    ['共**3**个，**注意：**先备份', '<strong>3</strong>个，<strong>注意：</strong>'],
    ['设x=1，这是*重点*；*a=b*', '<em>重点</em>；<em>a=b</em>'],
    ['C:\\\\me\\_a 和 1\\.', 'C:\\me_a 和 1.'],
    ['__bold__ text', '<strong>bold</strong>'],
    ['见[文档][1]\n\n[1]: https://example.com/a', 'href="https://example.com/a"'],
  ])('still styles %j', (markdown, html) => {
    expect(read(markdown).html).toContain(html)
  })

  it.each(['长*宽*高', '按单价*数量*（1-折扣）计算', '矩形用长*宽，三角形用底*高', 'A*算法和B*树', '这是*重点*内容'])(
    'keeps the stars of %j, which may multiply, and warns',
    (markdown) => {
      expect(read(markdown)).toMatchObject({ text: markdown, warnings: [expect.stringContaining('<em>')] })
    },
  )

  it('keeps a "greater than" that starts an item, and warns', () => {
    const { text, warnings } = read('- >60分：及格\n- <60分：不及格')
    expect(text.split('\n')).toEqual(['>60分：及格', '<60分：不及格'])
    expect(warnings).toEqual([expect.stringContaining('For a quote')])
  })

  it('keeps a product in a link and in bold text', () => {
    expect(read('[长*宽*高](https://example.com) **长*宽*高**').text).toBe('长*宽*高 长*宽*高')
  })

  it.each([
    ['with gaps', '1. 甲\n2. 乙\n5. 丙\n6. 丁', ['<ol>', '<ol start="5">']],
    ['that counts down', '3) 甲\n2) 乙', ['<ol start="3">', '<ol start="2">']],
    ['inside another', '1. 甲\n   1. 子\n   4. 丑\n2. 乙\n   - 寅', ['<ol>', '<ol>', '<ol start="4">']],
    ['that leaves the counting to Markdown', '1. 甲\n1. 乙\n1. 丙', ['<ol>']],
  ])('numbers a list %s', (_, markdown, lists) => {
    expect(read(markdown).html.match(/<ol.*?>/g)).toEqual(lists)
  })

  it('shows the definition of a link that nothing refers to, and warns', () => {
    const text = '[官网]: https://example.com/a'
    expect(read(text)).toMatchObject({ text, warnings: [expect.stringContaining('[官网]')] })
  })

  it('keeps a comment that is written as a definition private', () => {
    expect(read('[//]: # (待改)\n\n正文').text).toBe('正文')
  })
})

describe('formulas', () => {
  it.each([
    ['当$x$为正', '当⟦x⟧为正'],
    ['$P(\\overline{A}) = 1 - P(A)$', '⟦P(\\overline{A}) = 1 - P(A)⟧'],
    ['即 $ a^2 + b^2 $ 和 $ x $。', '即 ⟦a^2 + b^2⟧ 和 ⟦x⟧。'],
    ['即 $a^2 $ 和 $ \\alpha$', '即 ⟦a^2⟧ 和 ⟦\\alpha⟧'],
    ['H$_2$O, 5$\\times$3, the $n$th', 'H⟦_2⟧O, 5⟦\\times⟧3, the ⟦n⟧th'],
    ['$v_{最大}$，$速度=\\frac{路程}{时间}$，$面积=长×宽$', '⟦v_{最大}⟧，⟦速度=\\frac{路程}{时间}⟧，⟦面积=长×宽⟧'],
    ['点$A、B$，则$a+2=$____', '点⟦A、B⟧，则⟦a+2=⟧____'],
    ['$a_1 * b_1 * c_1$', '⟦a_1 * b_1 * c_1⟧'],
    ['花了$5，其中$x^2$', '花了$5，其中⟦x^2⟧'],
    ['$5 for $\\alpha$', '$5 for ⟦\\alpha⟧'],
    ['$\\$5 + x$', '⟦\\$5 + x⟧'],
    ['设 $$a=b$$ 且 \\(c\\) 且 \\[d^2\\]', '设 ⟦a=b⟧ 且 ⟦c⟧ 且 ⟦d^2⟧'],
    ['\\[1\\] 见 a\\[0\\]\\(附录\\)', '[1] 见 a[0](附录)'],
    ['`$x$` 和 \\$y\\$', '$x$ 和 $y$'],
  ])('reads %j', (markdown, text) => {
    expect(read(markdown)).toMatchObject({ text, warnings: [] })
  })

  it.each([
    ['after a line of text', '如下：\n$$\na\n=\nb\n- c\n$$\n其中', '如下：\n⟪a\n=\nb\n- c⟫\n其中'],
    ['that opens at the end of a line', '如下：$$\na\n=\n- c\n$$，其中', '如下：\n⟪a\n=\n- c⟫\n，其中'],
    ['that starts beside its opener', '如下：$$a^2\n- c$$', '如下：\n⟪a^2\n- c⟫'],
    ['on one line', '如下：\n$$x$$\n其中', '如下：\n⟪x⟫\n其中'],
    ['in brackets', '如下：\n\\[\na\n+ b\n\\]', '如下：\n⟪a\n+ b⟫'],
    ['with a blank line', '$$\na\n\n= b\n$$', '⟪a\n\n= b⟫'],
    ['in a quote', '> 如下\n> $$\n> a\n> =\n> $$', '如下\n⟪a\n=⟫'],
    ['in a fence', '```math\nx\n```', '⟪x⟫'],
    ['without dollars', '\\begin{align}\na \\\\\nb\n\\end{align}', '⟪\\begin{align}\na \\\\\nb\n\\end{align}⟫'],
  ])('reads a block %s', (_, markdown, text) => {
    expect(read(markdown)).toMatchObject({ text, warnings: [] })
  })

  it('keeps a list whole around its blocks', () => {
    const { html } = read('1. 甲：\n   $$\n   a\n   - b\n   $$\n2. 乙：$$\n   c\n   =\n   $$\n3. 丙')
    expect(html.match(/<[ouh]\w|<li|⟪.*?⟫/gs)).toEqual(['<ol', '<li', '⟪a\n- b⟫', '<li', '⟪c\n=⟫', '<li'])
  })

  it.each(['$a=1，然后 b*c*d=2$', '$x+y $', '$100~$200，100$~200$', '$$\na \\\\ b\n=\n- c'])(
    'shows the source of %j, and warns',
    (markdown) => {
      expect(read(markdown)).toMatchObject({ text: markdown, warnings: [expect.stringContaining('as written')] })
    },
  )

  it('does not let a block that is never closed take the prose after it', () => {
    expect(read('$$\na\n\n这是正文。\n\n$$\nb\n$$').text).toBe('$$\na\n这是正文。\n⟪b⟫')
  })
})

describe('tables', () => {
  const table = (row) => read(`| 甲 | 乙 |\n|:-:|---|\n${row}`)

  it.each([
    ['| $P(A|B)$ | 条件 |', ['⟦P(A|B)⟧', '条件']],
    ['| $|x|$ | \\(|y|\\) |', ['⟦|x|⟧', '⟦|y|⟧']],
    ['| $P(A\\|B)P(B\\|A)$ | $\\|x\\|$ |', ['⟦P(A|B)P(B|A)⟧', '⟦\\|x\\|⟧']],
    ['| `a || b` | ``c | `d` `` |', ['a || b', 'c | `d`']],
    ['| `a \\| b` | c \\| d |', ['a | b', 'c | d']],
    ['| [[笔记|别名]] | 乙 |', ['[[笔记|别名]]', '乙']],
    ['| $5 | $6 |', ['$5', '$6']],
    ['| $ | $ |', ['$', '$']],
    ['| ` | ` |', ['`', '`']],
    ['a | b', ['a', 'b']],
    ['|| b |', ['', 'b']],
    ['| a |', ['a', '']],
    ['| a | b | |', ['a', 'b']],
  ])('keeps every cell of %s', (row, cells) => {
    expect(table(row)).toMatchObject({ rows: [['甲', '乙'], cells], warnings: [] })
  })

  it('reads a heading that has a bar in a formula, right after a line of text', () => {
    expect(read('如下：\n| $|x|$ | y |\n|---|---|\n| 1 | 2 |').rows).toEqual([
      ['⟦|x|⟧', 'y'],
      ['1', '2'],
    ])
  })

  it('joins surplus cells, and warns', () => {
    const { rows, warnings } = table('| a | b | c |')
    expect([rows[1], warnings]).toEqual([['a', 'b | c'], [expect.stringContaining('more cells')]])
  })

  it('ends at a blank line or another block', () => {
    for (const next of ['\n文', '# 文', '- 文', '> 文', '$$\nx\n$$'])
      expect(table(`a | b\n${next}`).rows).toHaveLength(2)
  })
})

describe('bare links', () => {
  it.each([
    ['打开https://example.com/a?b=1，然后点击保存。', 'https://example.com/a?b=1'],
    ['打开 https://example.com然后点击', 'https://example.com'],
    ['打开 https://example.com/a,然后点击', 'https://example.com/a'],
    ['（见 https://example.com/a）。', 'https://example.com/a'],
    ['“http://127.0.0.1:8080/”即可', 'http://127.0.0.1:8080/'],
    ['见 https://example.com/wiki/中国。其余', 'https://example.com/wiki/中国'],
    ['见 https://zh.wikipedia.org/wiki/C语言，然后', 'https://zh.wikipedia.org/wiki/C语言'],
    ['见 https://en.wikipedia.org/wiki/Python了解更多', 'https://en.wikipedia.org/wiki/Python'],
    ['https://baike.baidu.com/item/5G网络/123然后', 'https://baike.baidu.com/item/5G网络/123'],
    ['https://example.com/s?q=AI工具&page=2然后', 'https://example.com/s?q=AI工具&page=2'],
    ['下载https://example.com/2024年报.pdf即可', 'https://example.com/2024年报.pdf'],
    ['打开https://example.com/a然后访问/admin', 'https://example.com/a'],
    ['(see https://example.com/a_(b)).', 'https://example.com/a_(b)'],
    ['https://example.com/_a_/$b$/c', 'https://example.com/_a_/$b$/c'],
    ['见 www.example.com，然后', 'http://www.example.com'],
    ['写信给 a@example.com，然后', 'mailto:a@example.com'],
  ])('finds the end of the one in %s', (markdown, link) => {
    expect(read(markdown)).toMatchObject({ text: markdown, links: [link] })
  })

  it('links a bold address, and no file name', () => {
    expect(read('**https://example.com/a**，README.md 和 main.py').links).toEqual(['https://example.com/a'])
  })
})

it('never drops a word, whatever marks are around it', () => {
  const marks = [
    '$',
    '$$',
    '\\(',
    '\\)',
    '\\[',
    '\\]',
    '|',
    '`',
    '~',
    '*',
    ' ',
    '\n',
    '\n\n',
    '=',
    '- ',
    '> ',
    'x^2',
    '，',
  ]
  const pieces = fc.array(fc.constantFrom(...marks, '字', '字', '字', '\n|a|b|\n|-|-|\n'), {
    maxLength: 30,
    size: 'max',
  })
  const count = (text) => text.split('字').length
  fc.assert(
    fc.property(pieces, (parts) => {
      const markdown = parts.join('')
      // What follows a fence's opener names its language.
      fc.pre(!/```|~~~/.test(markdown))
      expect(count(read(markdown).text)).toBe(count(markdown))
    }),
    { seed: 16, numRuns: 300 },
  )
})
