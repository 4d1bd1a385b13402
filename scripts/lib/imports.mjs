import { readdirSync, readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { dirname, join } from 'node:path'
import ts from 'typescript'

const packageOf = (specifier) => (isBuiltin(specifier) ? undefined : /^(@[^/]+\/)?\w[^/]*/.exec(specifier)?.[0])

/** Every import in the code under a folder, type-only and dynamic ones included. `name` is the package's, if any. */
export function importsUnder(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((file) => /\.[jt]sx?$/.test(file))
  return files.flatMap((path) => {
    const file = join(folder, path)
    const found = []
    const visit = (node) => {
      const isDynamic = ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword
      const literal = isDynamic
        ? node.arguments[0]
        : ts.isImportTypeNode(node)
          ? node.argument.literal
          : node.moduleSpecifier
      if (literal && ts.isStringLiteralLike(literal)) {
        const isTypeOnly = ts.isImportTypeNode(node) || (node.importClause ?? node).isTypeOnly
        found.push({ file, specifier: literal.text, name: packageOf(literal.text), isTypeOnly })
      }
      ts.forEachChild(node, visit)
    }
    visit(ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest))
    return found
  })
}

/** Some files that import each other in a circle, with the first again at the end, if `imports` has any. */
export function findCircle(imports) {
  const cleared = new Set()
  const visit = (file, path) => {
    if (path.includes(file)) return [...path.slice(path.indexOf(file)), file]
    if (cleared.has(file)) return undefined
    for (const { specifier } of imports.filter((each) => each.file === file && each.specifier.startsWith('.'))) {
      const circle = visit(join(dirname(file), specifier), [...path, file])
      if (circle) return circle
    }
    cleared.add(file)
  }
  return imports.map(({ file }) => visit(file, [])).find(Boolean)
}
