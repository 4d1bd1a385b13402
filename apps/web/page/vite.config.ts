import { defineConfig } from 'vite'

export default defineConfig({
  build: {
    outDir: '../dist/page',
    emptyOutDir: true,
    // The page's policy admits fonts from files only.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    license: { fileName: 'licenses.md' },
  },
})
