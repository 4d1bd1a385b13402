export const LOCKED_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Open the link · 请打开链接</title>
<style>
  :root { color-scheme: light dark; font: 1rem/1.6 system-ui, sans-serif }
  main { max-width: 34rem; margin: 18vh auto 0; padding: 0 1.5rem }
  h1, h2 { font-size: 1.3rem; margin: 2.5rem 0 .5rem }
</style>
<main>
  <h1>Open the link from your terminal</h1>
  <p>When <code>dsh web</code> starts, it prints a link that ends in <code>?token=…</code>.
    Open it once, and this address will work in this browser from then on.</p>
  <section lang="zh-CN">
    <h2>请打开终端里的链接</h2>
    <p><code>dsh web</code> 启动时会打印一个以 <code>?token=…</code> 结尾的链接。打开一次之后，就可以在这个浏览器里直接访问本地址。</p>
  </section>
</main>
</html>
`
