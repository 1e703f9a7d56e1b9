import ts from 'typescript';
import type { Named } from './python-ranges.ts';

function isFunctionOrClass(node: ts.Node | undefined): boolean {
  return !!node && (ts.isArrowFunction(node) || ts.isFunctionExpression(node) || ts.isClassExpression(node));
}

function givesName(node: ts.Node): boolean {
  const holdsValue =
    ts.isVariableDeclaration(node) || ts.isPropertyAssignment(node) || ts.isPropertyDeclaration(node);
  return holdsValue && isFunctionOrClass(node.initializer);
}

function nameOf(node: ts.Node, source: ts.SourceFile): string | undefined {
  if (ts.isConstructorDeclaration(node)) return 'constructor';
  const isNamed =
    givesName(node) ||
    ts.isFunctionDeclaration(node) ||
    ts.isClassDeclaration(node) ||
    ts.isMethodDeclaration(node) ||
    ts.isAccessor(node) ||
    ts.isInterfaceDeclaration(node) ||
    ts.isEnumDeclaration(node) ||
    ts.isTypeAliasDeclaration(node) ||
    // An expression that is assigned goes by the name that it is assigned to.
    (isFunctionOrClass(node) && !givesName(node.parent) && !ts.isBinaryExpression(node.parent));
  const name = isNamed ? (node as ts.NamedDeclaration).name : undefined;
  return name?.getText(source).replace(/^['"]|['"]$/g, '');
}

/** The named functions, classes and types of a file by the TypeScript compiler; null when it finds a syntax error. */
export function typescriptRanges(path: string, text: string): Named[] | null {
  const source = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  if ((source as unknown as { parseDiagnostics: unknown[] }).parseDiagnostics.length > 0) return null;
  const lineAt = (offset: number): number => source.getLineAndCharacterOfPosition(offset).line + 1;
  const found: Named[] = [];
  function visit(node: ts.Node): void {
    const name = nameOf(node, source);
    const opensStatement = ts.isVariableDeclarationList(node.parent) && node.parent.declarations[0] === node;
    if (name)
      found.push({
        name,
        start: lineAt((opensStatement ? node.parent : node).getStart()),
        end: lineAt(node.end),
      });
    ts.forEachChild(node, visit);
  }
  ts.forEachChild(source, visit);
  return found;
}
