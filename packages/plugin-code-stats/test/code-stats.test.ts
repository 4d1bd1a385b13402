import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { createTestKit } from '@x/testing'
import { expect, test } from 'vitest'
import plugin from '../src/index.ts'

const statsOf = async (files, args) =>
  (await createTestKit([plugin], { files })).execute('code_stats', { path: '.', ...args })

const project = {
  'a.py': '\uFEFF# one\r\n\r\nx = 1\r\n',
  '源码/b.ts': '// one\nx\ny',
  '源码/empty.ts': '',
  'bin/run': '#!/usr/bin/env python3\n',
  'video.ts': Uint8Array.of(0x47, 0, 1),
  LICENSE: 'text',
}

test('gives totals, each language, and what it left out', async () => {
  expect(await statsOf(project)).toEqual({
    path: '.',
    total: { files: 4, lines: 7, code: 4, comment: 2, blank: 1 },
    languages: {
      Python: { files: 2, lines: 4, code: 2, comment: 1, blank: 1 },
      TypeScript: { files: 2, lines: 3, code: 2, comment: 1, blank: 0 },
    },
    skipped: { binary: 1, unknownLanguage: 1 },
    problems: [],
  })
})

test.each(['TypeScript', 'typescript', 'ts', '.tsx'])('"%s" selects a language', async (language) => {
  expect(Object.keys((await statsOf(project, { languages: [language] })).languages)).toEqual(['TypeScript'])
})

test.each([
  ['XML', 'de.ts', '\uFEFF<?xml version="1.0"?>\n<!DOCTYPE TS>\n<TS></TS>'],
  ['TypeScript', 'a.ts', 'const header = `\n<?xml version="1.0"?>`'],
  ['MATLAB', 'a.m', '% doubles\nfunction y = f(x)\ny = 2 * x;'],
  ['Objective-C', 'a.m', '#import "a.h"\n@implementation A\n@end'],
  ['Prolog', 'a.pl', 'parent(X) :- child(_, X).'],
  ['Perl', 'a.pl', 'print ":-)";'],
  ['GLSL', 'a.fs', '#version 330\nvoid main() {}'],
])('tells %s from the other language of %s', async (language, name, text) => {
  for (const languages of [[], [language]])
    expect(Object.keys((await statsOf({ [name]: text }, { languages })).languages)).toEqual([language])
})

test('counts a single file', async () => {
  expect((await statsOf(project, { path: 'a.py' })).total).toMatchObject({ files: 1, lines: 3 })
})

test('bad arguments fail clearly', async () => {
  await expect(statsOf(project, { languages: ['Pyton'] })).rejects.toThrow('Did you mean "Python"?')
  await expect(statsOf(project, { path: 'missing' })).rejects.toThrow('There is no file or folder "missing"')
})

test.each([
  ['names, folders and exceptions', { '.gitignore': '\uFEFFout/\r\n*.c\r\n!b.c\r\n' }, '.', 'src/b.c', 'out/b.c a.c'],
  ['an anchored pattern', { '.gitignore': '/a.c' }, '.', 'src/a.c', 'a.c'],
  ['letter case', { '.gitignore': 'out' }, '.', 'Out/a.c', 'src/out/a.c'],
  ['a nested file', { 'src/.gitignore': '/a.c' }, '.', 'a.c src/x/a.c', 'src/a.c'],
  ['a nested exception', { '.gitignore': '*.c', 'src/.gitignore': '!a.c' }, '.', 'src/a.c', 'a.c src/b.c'],
  [
    'a folder brought back',
    { '.gitignore': 'o\nb.c', 's/.gitignore': '!o' },
    '.',
    's/o/a.c s/o/x/a.c',
    'o/a.c s/o/b.c',
  ],
  [
    'a parent file',
    { '.gitignore': 'b.c\n/s/t/c.c', 's/.gitignore': 'd.c' },
    's/t',
    's/t/a.c',
    's/t/b.c s/t/c.c s/t/d.c',
  ],
  ['an ignored folder that is asked for', { '.gitignore': 'out' }, 'out', 'out/a.c out/out/a.c', ''],
  ['a repository inside another', { '.gitignore': '*.c', 's/.git/HEAD': '' }, '.', 's/a.c', 'a.c s/.git/a.c'],
  ['a file above the repository', { '.gitignore': '*.c', 's/.git/HEAD': '' }, 's/t', 's/t/a.c', ''],
  ['odd names', { '.gitignore': 'b.c' }, '.', '.../a.c #a/!a.c', '.../b.c'],
])('.gitignore: %s', async (_, ignoreFiles, path, counted, ignored) => {
  const withText = (names, text) => names.split(' ').flatMap((name) => (name ? [[name, text]] : []))
  const files = { ...ignoreFiles, ...Object.fromEntries([...withText(counted, 'x'), ...withText(ignored, '// x')]) }
  expect((await statsOf(files, { path })).total).toMatchObject({ code: counted.split(' ').length, comment: 0 })
})

test('a model is asked for nothing inside the workspace, and no link leads it out', async () => {
  const kit = await createTestKit([plugin], { files: { 'src/a.c': 'x', '../secret/b.c': 'x' } })
  symlinkSync(join(kit.cwd, '../secret'), join(kit.cwd, 'src/out'), 'junction')
  const { value } = await kit.call('code_stats', { path: 'src' })
  expect(value).toMatchObject({ total: { files: 1 }, skipped: { notRegularFile: 1 } })
  expect(kit.asked).toEqual([])
  expect((await kit.call('code_stats', { path: 'src/out' })).error.code).toBe('DENIED')
})

test('one approval covers a folder outside the workspace', async () => {
  const kit = await createTestKit([plugin], {
    files: { '../other/a.c': 'x', '../other/s/b.c': 'x' },
    approvals: [true],
  })
  expect((await kit.call('code_stats', { path: '../other' })).value.total.files).toBe(2)
  expect(kit.asked).toHaveLength(1)
})
