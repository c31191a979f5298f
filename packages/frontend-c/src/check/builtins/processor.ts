/** `__builtin_cpu_supports`, which asks the processor in the backend's way. That is slow, so each use keeps its answer. */

import type { FeatureProbe } from '@callframe/ir';
import { Token } from '../../source/tokens.ts';
import { literalAt } from '../constants.ts';
import { reference } from '../expressions.ts';
import { choice } from '../nodes.ts';
import { type Block, Entity, type Expression } from '../tree.ts';
import type { Builtin, BuiltinUse } from './builtin.ts';

/** Stands for `static int known; (known ? known : ({ asm(probe : constraint(known)); known; })) - 1`. */
function remembered(use: BuiltinUse, { template, constraint, clobbers }: FeatureProbe): Expression {
  const { checker, position } = use;
  const type = checker.types.int;
  const entity = Object.assign(new Entity(undefined, type, position, true), { state: 'defined', isThreadLocal: false });
  checker.statics.push(entity);
  const known = reference(position, entity);
  const outputs = [{ constraint, target: known }];
  const items = [{ kind: 'assembly', position, template, outputs, inputs: [], clobbers } as const];
  const block: Block = { kind: 'block', position, items, inner: undefined, outer: undefined, end: position };
  return use.apply(choice(known, known, { kind: 'statements', position, type, block, value: known }), Token.Minus, 1);
}

export const PROCESSOR_BUILTINS: Readonly<Record<string, Builtin>> = {
  cpu_init: { least: 0, expand: (use) => use.cast(use.int(0), use.checker.types.void) },
  cpu_supports: {
    least: 1,
    expand(use, [feature]) {
      const name = String.fromCharCode(...(literalAt(feature)?.units ?? []));
      const probe = use.checker.unit.extensionsFor?.('').probeFor?.(name);
      return probe ? remembered(use, probe) : use.reject(`needs the name of a feature that it knows, such as "avx2"`);
    },
  },
};
