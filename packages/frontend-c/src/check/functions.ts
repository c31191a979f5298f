/** Function definitions (C11 6.9.1). */

import { outermostDerivation } from '../parse/declarators.ts';
import type * as syntax from '../parse/syntax.ts';
import { Token } from '../source/tokens.ts';
import { needsC23 } from '../source/unit.ts';
import { areCompatibleUnqualified } from '../types/compatibility.ts';
import { describe } from '../types/describe.ts';
import { type CType, derived, type FunctionType, isComplete, isScalar, isVolatile } from '../types/types.ts';
import { type Checker, OpenFunction } from './checker.ts';
import { declareFunction, requireComplete } from './declarations.ts';
import { declaredType, type ParameterScope, parameter, takeLengths } from './declarators.ts';
import { declareLocally, previously } from './entities.ts';
import { checkJumps } from './jumps.ts';
import { specifiedType } from './specifiers.ts';
import { statement } from './statements.ts';
import { chooseTarget } from './targets.ts';
import { type Block, Entity, type FunctionDefinition, type Statement } from './tree.ts';

export function functionDefinition(
  checker: Checker,
  written: syntax.FunctionDefinition,
): FunctionDefinition | undefined {
  const { specifiers, declarator, position } = written;
  const scope: ParameterScope = { parameters: [], names: [], tags: [], lengths: [] };
  const declared = declaredType(checker, specifiedType(checker, specifiers), specifiers, declarator, scope);
  if (declared.kind !== 'function') return undefined;
  const entity = declareFunction(checker, specifiers, declarator, declared);
  define(checker, entity, written);
  chooseTarget(checker, entity, written.target);

  checker.enterScope();
  for (const [name, meaning] of scope.names) checker.names.set(name, meaning);
  for (const [name, type] of scope.tags) checker.tags.set(name, type);
  const parameters = declared.parameters ? scope.parameters : oldStyleParameters(checker, written, scope);
  const type = declared.parameters ? declared : oldStyleType(checker, entity, declared, parameters);
  for (const each of parameters) requireComplete(checker, each);
  const unnamed = parameters.find(({ name }) => !name);
  if (unnamed) needsC23(checker.unit, unnamed.position, 'unnamed parameters in definitions');
  if (entity.name === 'main' && type.result.kind !== 'integer')
    checker.warning(position, 'main', "'main' should return 'int'");
  if (type.result.kind !== 'void' && !isComplete(type.result)) {
    checker.error(
      position,
      'incomplete-type',
      `the result of '${entity.name}' has the incomplete type ${describe(type.result)}`,
    );
  } else if (type.result.kind === 'record' && type.result.record.unsupported)
    checker.error(position, 'unsupported', type.result.record.unsupported);

  const open = new OpenFunction(entity, type, parameters);
  const items: Statement[] = scope.lengths.map((expression) => ({ kind: 'expression', position, expression }));
  open.hasStrictFloats = written.accessesFloatEnvironment || checker.options.strictFloatFlags.size > 0;
  checker.function = open;
  for (const item of written.body.items) statement(checker, open, item, items);
  checker.function = undefined;
  checker.leaveScope();
  checkJumps(checker, open);
  for (const local of open.locals) warnOfMisuse(checker, local);
  const body: Block = { kind: 'block', position, items, inner: open.guard, outer: undefined, end: written.body.end };
  if (entity.traits.naked) checkNaked(checker, body);
  const { addressedLabels, hasStrictFloats, inspectsCaller } = open;
  return { entity, type, parameters, body, addressedLabels, hasStrictFloats, inspectsCaller };
}

function define(checker: Checker, entity: Entity, { specifiers, position }: syntax.FunctionDefinition): void {
  const hasGnuInline = checker.options.hasGnuInline || entity.traits.hasGnuInline;
  const replacesInline = hasGnuInline && entity.isOnlyForInlining;
  if (entity.state === 'defined' && !replacesInline) {
    checker.error(position, 'redefinition', `'${entity.name}' is defined twice`, previously(entity, 'definition'));
  }
  entity.isExported ||= !specifiers.isInline;
  entity.state = 'defined';
  entity.position = position;
  if (entity.traits.isLibrary && !(specifiers.isInline && specifiers.storage === Token.Extern)) {
    entity.traits = { ...entity.traits, isLibrary: false, isNoreturn: false };
  }
}

/** Declares the parameters of `f(a, b) int a; { ... }`, and gives them in the order of the list. */
function oldStyleParameters(
  checker: Checker,
  { declarator, oldStyleParameters: declarations }: syntax.FunctionDefinition,
  scope: ParameterScope,
): Entity[] {
  const list = outermostDerivation(declarator);
  const names = list?.kind === 'function' ? list.names : [];
  const mark = checker.pendingLengths.length;
  checker.prototypeDepth++;
  for (const { specifiers, declarators } of declarations) {
    const specified = specifiedType(checker, specifiers);
    for (const each of declarators) {
      const { name, position } = parameter(checker, specified, specifiers, each);
      if (each.initializer) checker.error(position, 'invalid-parameter', 'a parameter cannot have an initializer');
      if (!names.some((listed) => listed.name === each.name))
        checker.error(position, 'invalid-parameter', `'${name}' is not in the list of parameters`);
    }
  }
  checker.prototypeDepth--;
  scope.lengths.push(...takeLengths(checker, mark));
  const taken = new Set<Entity>();
  return names.map(({ name, position }) => {
    const declared = checker.names.getLocal(name);
    const entity =
      declared instanceof Entity && !taken.has(declared)
        ? declared
        : new Entity(checker.text(name), checker.types.int, position, false);
    if (entity !== declared) {
      declareLocally(checker, name, entity);
      checker.warning(position, 'implicit-int', `the parameter '${entity.name}' has no type, so it is 'int'`);
    }
    taken.add(entity);
    return entity;
  });
}

/** The type of an old-style definition: that of an earlier prototype, or else one with the promoted parameter types. */
function oldStyleType(
  checker: Checker,
  entity: Entity,
  declared: FunctionType,
  parameters: readonly Entity[],
): FunctionType {
  const promoted: readonly CType[] = parameters.map(({ type }) => checker.types.promotedArgument(type));
  const known = entity.type.kind === 'function' ? entity.type : declared;
  const agrees = (type: CType, index: number): boolean =>
    areCompatibleUnqualified(type, promoted[index]) || areCompatibleUnqualified(type, parameters[index].type);
  if (known.parameters?.length === promoted.length && known.parameters.every(agrees)) return known;
  if (known.parameters) {
    checker.error(
      entity.position,
      'conflicting-types',
      `the parameters of '${entity.name}' do not match its prototype, ${describe(known)}`,
    );
  }
  entity.traits = { ...entity.traits, oldStyleParameters: promoted };
  return derived(declared, { parameters: promoted });
}

function warnOfMisuse(
  checker: Checker,
  { useCount, mayBeWritten, traits, type, name, position, isStatic, assemblyName }: Entity,
): void {
  if (useCount === 0 && !traits.mayBeUnused) checker.warning(position, 'unused-variable', `'${name}' is never used`);
  if (useCount === 0 || mayBeWritten || isStatic || !isScalar(type) || isVolatile(type) || assemblyName) return;
  checker.warning(position, 'uninitialized', `'${name}' is used but never given a value`);
}

/** A naked function has no frame for variables or temporaries, so it can hold nothing but assembly. */
function checkNaked(checker: Checker, { items }: Block): void {
  for (const item of items) {
    if (
      item.kind === 'assembly' &&
      item.outputs.length === 0 &&
      item.inputs.every(({ constraint }) => /^[in]$/.test(constraint))
    )
      continue;
    checker.error(item.position, 'invalid-naked', "a naked function can hold only 'asm' statements without operands");
  }
}
