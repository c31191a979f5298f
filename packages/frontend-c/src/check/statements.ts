/** Statements (C11 6.8). Each rule appends what it checks to a list. */

import { outermostDerivation } from '../parse/declarators.ts';
import type * as syntax from '../parse/syntax.ts';
import type { Position } from '../source/source-map.ts';
import { Token } from '../source/tokens.ts';
import { areCompatibleUnqualified } from '../types/compatibility.ts';
import { describe } from '../types/describe.ts';
import { unqualified, wrap } from '../types/types.ts';
import { assembly } from './assembly.ts';
import { calledFunction } from './calls.ts';
import type { Checker, OpenFunction, OpenSwitch } from './checker.ts';
import { integerConstant } from './constants.ts';
import { convertImplicitly, isNullPointerConstant, promote } from './conversions.ts';
import { declaration, staticAssertion } from './declarations.ts';
import { condition, rvalue } from './expressions.ts';
import { checkJump, labelNamed, placeLabel } from './jumps.ts';
import { convert, isComparison, truthOf } from './nodes.ts';
import { type Block, type Branch, type Expression, Label, type Statement } from './tree.ts';

/** Checks statements in a scope of their own. */
function scoped(
  checker: Checker,
  open: OpenFunction,
  position: Position,
  end: Position,
  fill: (code: Statement[]) => void,
): Block {
  const { guard: outer, hiddenLabels } = open;
  const labelCount = hiddenLabels.length;
  const items: Statement[] = [];
  checker.enterScope();
  fill(items);
  checker.leaveScope();
  while (hiddenLabels.length > labelCount) {
    const { name, label } = hiddenLabels[hiddenLabels.length - 1];
    if (label) open.labels.set(name, label);
    else open.labels.delete(name);
    hiddenLabels.pop();
  }
  const inner = open.guard;
  open.guard = outer;
  return { kind: 'block', position, items, inner, outer, end };
}

/** From C99 on, a selection or iteration statement is a block, and so is each of its substatements (C11 6.8.4, 6.8.5). */
function hasStatementScopes({ unit }: Checker): boolean {
  return unit.dialect.year !== 1989;
}

/** The body of an `if`, a loop or a `switch`. */
function substatement(checker: Checker, open: OpenFunction, written: syntax.Statement): Statement {
  const items: Statement[] = [];
  const isScope = written.kind !== 'block' && hasStatementScopes(checker);
  if (isScope) checker.enterScope();
  statement(checker, open, written, items);
  if (isScope) checker.leaveScope();
  const { position } = written;
  return items.length === 1
    ? items[0]
    : { kind: 'block', position, items, inner: undefined, outer: undefined, end: position };
}

export function statement(checker: Checker, open: OpenFunction, written: syntax.Statement, code: Statement[]): void {
  const { position } = written;
  switch (written.kind) {
    case 'expression': {
      const expression = rvalue(checker, written.expression);
      warnOfUnusedValue(checker, expression);
      code.push({ kind: 'expression', position, expression });
      break;
    }
    case 'declaration':
      declaration(checker, written, code);
      break;
    case 'block':
      code.push(
        scoped(checker, open, position, written.end, (items) => {
          for (const item of written.items) statement(checker, open, item, items);
        }),
      );
      break;
    case 'if':
      code.push(ifStatement(checker, open, written));
      break;
    case 'return':
      code.push(returnStatement(checker, open, written));
      break;
    case 'loop':
      if (written.setup?.kind === 'declaration' || hasStatementScopes(checker)) {
        const fill = (items: Statement[]): void => loop(checker, open, written, items);
        code.push(scoped(checker, open, position, written.end ?? position, fill));
      } else loop(checker, open, written, code);
      break;
    case 'switch':
      code.push(switchStatement(checker, open, written));
      break;
    case 'labeled':
      placeLabels(checker, open, written.labels, code);
      statement(checker, open, written.body, code);
      break;
    case 'break':
    case 'continue': {
      const label = written.kind === 'break' ? open.breakTarget : open.continueTarget;
      if (label) code.push({ kind: 'goto', position, label, guard: open.guard });
      else
        checker.error(
          position,
          'invalid-jump',
          `'${written.kind}' is not inside a loop${written.kind === 'break' ? " or a 'switch'" : ''}`,
        );
      break;
    }
    case 'goto': {
      const { guard, region } = open;
      const label = labelNamed(open, written.name, position);
      open.jumps.push({ position, name: written.name, label, from: { guard, region } });
      code.push({ kind: 'goto', position, label, guard });
      break;
    }
    case 'computed-goto': {
      const target = rvalue(checker, written.target);
      if (target.type.kind === 'pointer' || isNullPointerConstant(target))
        code.push({ kind: 'computed-goto', position, target: convert(target, checker.types.size) });
      else if (target.type.kind !== 'invalid')
        checker.error(position, 'invalid-jump', `'goto *' needs a pointer, not ${describe(target.type)}`);
      break;
    }
    case 'local-labels':
      for (const { name, position: at } of written.names) {
        open.hiddenLabels.push({ name, label: open.labels.get(name) });
        open.labels.set(name, new Label(at, undefined));
      }
      break;
    case 'static-assertion':
      staticAssertion(checker, written);
      break;
    case 'assembly':
      code.push(assembly(checker, written));
      break;
    case 'empty':
      break;
  }
}

function warnOfUnusedValue(checker: Checker, value: Expression): void {
  const { position } = value;
  if (value.kind === 'call') {
    const callee = calledFunction(value.callee);
    if (callee?.traits.mustBeUsed)
      checker.warning(position, 'unused-result', `the result of '${callee.name}' should not be ignored`);
  } else if (position > 0 && value.kind === 'binary') {
    const remark = value.operator === Token.Equal ? { message: "write '=' to assign" } : undefined;
    checker.warning(
      position,
      'unused-value',
      `the result of this ${isComparison(value.operator) ? 'comparison' : 'operation'} is not used`,
      remark,
    );
  } else if (position > 0 && value.kind === 'address' && value.operand.type.kind === 'function') {
    checker.warning(position, 'unused-value', 'this names a function but does not call it', {
      message: "write '()' after it to call it",
    });
  }
}

/** GNU C's `({ ... })`, whose value is that of its last statement. */
export function statementExpression(checker: Checker, position: Position, written: syntax.Block): Expression {
  const open = checker.function;
  if (!open)
    return checker.reject(position, 'invalid-expression', 'a statement expression is allowed only inside a function');
  const { region } = open;
  const wasStatic = checker.isInStaticInitializer;
  checker.isInStaticInitializer = false;
  open.region = { outer: region };
  let value: Expression | undefined;
  const block = scoped(checker, open, position, written.end, (code) => {
    let last = written.items.at(-1);
    for (const item of written.items.slice(0, -1)) statement(checker, open, item, code);
    for (; last?.kind === 'labeled'; last = last.body) placeLabels(checker, open, last.labels, code);
    if (last?.kind === 'expression') value = rvalue(checker, last.expression);
    else if (last) statement(checker, open, last, code);
  });
  open.region = region;
  checker.isInStaticInitializer = wasStatic;
  if (value?.kind === 'constant' && block.items.length === 0) return value;
  return { kind: 'statements', position, type: unqualified(value?.type ?? checker.types.void), block, value };
}

function ifStatement(checker: Checker, open: OpenFunction, written: syntax.If): Statement {
  const outerDepth = checker.unevaluatedDepth;
  const branches = written.branches.map(({ position, condition: test, body }): Branch => {
    // Each `else if` is a block inside the one before.
    if (hasStatementScopes(checker)) checker.enterScope();
    const tested = condition(checker, test);
    const truth = truthOf(tested);
    if (body.kind === 'empty' && !written.otherwise && written.branches.length === 1)
      warnOfEmptyBody(checker, position, body.position);
    checker.unevaluatedDepth += Number(truth === false);
    const checked = substatement(checker, open, body);
    checker.unevaluatedDepth += Number(truth === true) - Number(truth === false);
    return { position, condition: tested, body: checked };
  });
  const otherwise = written.otherwise && substatement(checker, open, written.otherwise);
  if (hasStatementScopes(checker)) for (const _ of branches) checker.leaveScope();
  checker.unevaluatedDepth = outerDepth;
  return { kind: 'if', position: written.position, branches, otherwise };
}

function warnOfEmptyBody(checker: Checker, keyword: Position, semicolon: Position): void {
  if (keyword < 0 || semicolon < 0 || checker.unit.sources.byteBefore(semicolon) !== ')') return;
  checker.warning(semicolon, 'empty-body', "this ';' is the whole body of the 'if'");
}

function loop(checker: Checker, open: OpenFunction, written: syntax.Loop, code: Statement[]): void {
  const { setup, position, testsFirst } = written;
  if (setup?.kind === 'declaration' && ![Token.End, Token.Auto, Token.Register].includes(setup.specifiers.storage)) {
    checker.error(setup.position, 'invalid-storage', "a 'for' statement can declare only automatic variables");
  }
  if (setup?.kind === 'declaration' && setup.declarators.some((each) => outermostDerivation(each)?.kind === 'function'))
    checker.error(setup.position, 'invalid-storage', "a 'for' statement cannot declare a function");
  if (setup) statement(checker, open, setup, code);
  const { breakTarget, continueTarget } = open;
  const [next, exit] = [new Label(position, open.guard), new Label(position, open.guard)];
  const test = (): Expression | undefined => written.condition && condition(checker, written.condition);
  const testBefore = testsFirst ? test() : undefined;
  const step = written.step && rvalue(checker, written.step);
  open.breakTarget = exit;
  open.continueTarget = next;
  const body = substatement(checker, open, written.body);
  open.breakTarget = breakTarget;
  open.continueTarget = continueTarget;
  code.push({
    kind: 'loop',
    position,
    condition: testsFirst ? testBefore : test(),
    step,
    body,
    testsFirst,
    next,
    exit,
  });
}

function switchStatement(checker: Checker, open: OpenFunction, written: syntax.Switch): Statement {
  const { position } = written;
  if (hasStatementScopes(checker)) checker.enterScope();
  let value = promote(checker, rvalue(checker, written.value));
  if (value.type.kind !== 'integer' && value.type.kind !== 'invalid') {
    value = checker.reject(value.position, 'invalid-operand', `'switch' needs an integer, not ${describe(value.type)}`);
  }
  const { breakTarget, switch: outer, guard, region } = open;
  const exit = new Label(position, guard);
  const current: OpenSwitch = { type: value.type, cases: [], otherwise: undefined, guard, region };
  open.breakTarget = exit;
  open.switch = current;
  const body = substatement(checker, open, written.body);
  open.breakTarget = breakTarget;
  open.switch = outer;
  if (hasStatementScopes(checker)) checker.leaveScope();
  const cases = current.cases.sort((left, right) => Number(left.low - right.low));
  for (let index = 1; index < cases.length; index++) {
    if (cases[index].low > cases[index - 1].high) continue;
    const remark = { message: 'the other is here', position: cases[index - 1].position };
    checker.error(cases[index].position, 'duplicate-case', `two cases have the value ${cases[index].low}`, remark);
  }
  return { kind: 'switch', position, value, cases, otherwise: current.otherwise ?? exit, body, exit };
}

/** The cases of one statement share a label. */
function placeLabels(checker: Checker, open: OpenFunction, labels: readonly syntax.Label[], code: Statement[]): void {
  let label: Label | undefined;
  for (const written of labels) {
    const { position } = written;
    if (written.kind === 'label')
      code.push({ kind: 'label', position, label: placeLabel(checker, open, written.name, position) });
    else if (!open.switch) checker.error(position, 'invalid-case', `'${written.kind}' is not inside a 'switch'`);
    else {
      if (!label) {
        label = new Label(position, open.guard);
        code.push({ kind: 'label', position, label });
        checkJump(checker, position, open.switch, open);
      }
      addCase(checker, open.switch, written, label);
    }
  }
}

function addCase(
  checker: Checker,
  current: OpenSwitch,
  written: Exclude<syntax.Label, { kind: 'label' }>,
  label: Label,
): void {
  const { position } = written;
  if (written.kind === 'default') {
    if (current.otherwise)
      checker.error(position, 'duplicate-case', "this 'switch' already has a 'default'", {
        message: 'it is here',
        position: current.otherwise.position,
      });
    current.otherwise = label;
    return;
  }
  const first = integerConstant(checker, written.first, "the value of a 'case'");
  const last = written.last ? integerConstant(checker, written.last, "the value of a 'case'") : first;
  if (!first || !last || current.type.kind !== 'integer') return;
  const [low, high] = [wrap(current.type, first.value), wrap(current.type, last.value)];
  if (low <= high) current.cases.push({ low, high, label, position });
  else checker.warning(position, 'empty-range', 'this range of cases is empty');
}

function returnStatement(
  checker: Checker,
  open: OpenFunction,
  written: syntax.Statement & { kind: 'return' },
): Statement {
  const { position, isTailCall } = written;
  const { entity, guard } = open;
  const { result } = open.type;
  const given = written.value && rvalue(checker, written.value);
  let value = given;
  if (entity.traits.isNoreturn && !entity.traits.isLibrary)
    checker.warning(position, 'invalid-noreturn', `'${entity.name}' is declared never to return`);
  if (!given) {
    if (result.kind !== 'void' && result.kind !== 'invalid')
      checker.warning(position, 'return-mismatch', `'${entity.name}' should return ${describe(result)}`);
  } else if (result.kind !== 'void') value = convertImplicitly(checker, given, result, 'return');
  else if (given.type.kind === 'void')
    checker.extension(position, "ISO C does not let a 'void' function return an expression");
  else if (given.type.kind !== 'invalid')
    checker.warning(given.position, 'return-mismatch', `'${entity.name}' is 'void', so it should not return a value`);
  if (given && result.kind === 'pointer') warnOfLocalAddress(checker, given);
  if (isTailCall && given?.type.kind !== 'invalid') {
    if (given?.kind !== 'call' || !areCompatibleUnqualified(given.type, result)) {
      checker.error(
        position,
        'invalid-tail-call',
        "'musttail' needs a call whose result has the type of this function's",
      );
    } else if (guard)
      checker.error(
        position,
        'invalid-tail-call',
        "'musttail' cannot leave the scope of a cleanup or of an array of variable length",
      );
    else value = given;
  }
  return { kind: 'return', position, value, guard, isTailCall };
}

function warnOfLocalAddress(checker: Checker, value: Expression): void {
  if (value.kind !== 'address' || value.operand.kind !== 'entity' || value.operand.entity.isStatic) return;
  const message = `this returns the address of '${value.operand.entity.name}', which ends when the function returns`;
  checker.runtimeWarning(value.position, 'return-stack-address', message);
}
