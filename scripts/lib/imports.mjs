import { readdirSync, readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { join } from 'node:path'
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
