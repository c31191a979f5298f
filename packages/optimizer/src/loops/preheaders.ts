import type { Block } from '@callframe/ir';
import { Op } from '@callframe/ir';
import type { Loop } from '../analysis/loops.ts';
import { funnel } from '../edit/edges.ts';
import type { Body } from '../program.ts';

/**
 * The loops, inner ones first, each given a preheader: the only block that enters the loop, ending in a jump.
 * `cleanFlow` removes those that stay empty.
 */
export function loopsWithPreheaders(body: Body): readonly Loop[] {
  const lacking = body.loops.innerFirst
    .map((loop) => loop.entries)
    .filter((entries) => entries.length > 1 || body.fn.op(entries[0].from.last) !== Op.Jump);
  for (const entries of lacking) funnel(body.fn, entries);
  if (lacking.length > 0) body.flowChanged();
  return body.loops.innerFirst;
}

export function preheaderOf(loop: Loop): Block {
  return loop.entries[0].from;
}
