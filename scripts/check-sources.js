// Two rules of docs/architecture.md that need the type checker or the syntax tree: nothing relies on the order of the
// IR's operations or types, and the code of a shared package names no target.
import { relative } from 'node:path';
import ts from 'typescript-api';

const SHARED =
  /^packages\/(ir|optimizer|frontend-c|codegen|stack-machine|object|elf|machine|emulator-core|frames|driver|conformance)\//;
const TARGET_NAME = /x86|i386|amd64|jvm|java(?!script)|hack|aarch64|arm64|riscv/i;
const UNORDERED = /^packages\/ir\/src\/model\/(opcodes|types)\.ts#(Op|Type)$/;
const ORDERING = new Set('< <= > >= + - ^ += -= ++ --'.split(' '));

const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
const program = ts.createProgram(fileNames, options);
const checker = program.getTypeChecker();
const pathOf = (file) => relative('.', file.fileName).replaceAll('\\', '/');

function isOpOrType(expression) {
  const type = checker.getNonNullableType(checker.getTypeAtLocation(expression));
  const declaration = (type.isUnion() ? type.types[0] : type).symbol?.valueDeclaration;
  const owner = declaration && (ts.isEnumMember(declaration) ? declaration.parent : declaration);
  return owner !== undefined && UNORDERED.test(`${pathOf(owner.getSourceFile())}#${owner.name?.text}`);
}

/** The operands of a comparison, a step, `Math.min` or `Math.max`. A sum with a product only builds an array's index. */
function orderedOperands(node) {
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) {
    return ORDERING.has(ts.tokenToString(node.operator)) ? [node.operand] : [];
  }
  if (ts.isCallExpression(node)) return /^Math\.(min|max)$/.test(node.expression.getText()) ? node.arguments : [];
  if (!ts.isBinaryExpression(node) || !ORDERING.has(node.operatorToken.getText())) return [];
  const isIndex = node.operatorToken.kind === ts.SyntaxKind.PlusToken && /\*|<</.test(node.getText());
  return isIndex ? [] : [node.left, node.right];
}

function check(file) {
  const path = pathOf(file);
  const usesIr = path.startsWith('packages/ir/') || file.text.includes("'@callframe/ir'");
  const report = (node, message) => {
    console.error(`${path}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}: ${message}`);
    process.exitCode = 1;
  };
  const visit = (node) => {
    if (usesIr && orderedOperands(node).some(isOpOrType)) {
      report(node, `'${node.getText()}' relies on the order of an enum; use a trait, or a type's width and kind`);
    }
    const isWord = ts.isIdentifier(node) || ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node);
    if (SHARED.test(path) && isWord && TARGET_NAME.test(node.text)) report(node, `'${node.text}' names a target`);
    ts.forEachChild(node, visit);
  };
  visit(file);
}

for (const name of fileNames) if (!name.endsWith('.generated.ts')) check(program.getSourceFile(name));
