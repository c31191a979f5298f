import { arrange, chooseAmong } from '../routine/flow.ts';
import { findLiveness } from '../routine/liveness.ts';
import { Block, type Routine } from '../routine/routine.ts';
import { getStatic, integer, invoke, plain, putStatic } from '../routine/steps.ts';
import type { SplitContext } from './context.ts';
import type { Region } from './regions.ts';

/**
 * Moves a region to a routine of its own, and leaves a call in its place. What the region reads arrives as arguments.
 * It returns the number of the exit that it took or, having only one, a variable; other variables come back in static
 * fields.
 */
export function outline(whole: Routine, { blocks, exits }: Region, context: SplitContext): Routine {
  const [call, ...rest] = blocks;
  const first = new Block(call.steps).end(call.exit, ...call.successors);
  const returned = exits.size === 1 ? [...exits.values()][0].at(0) : undefined;
  const result = exits.size > 1 ? 'I' : returned?.kind;

  const replacements = new Map([[call, first]]);
  const arrivals = [...exits].map(([target, outputs], number) => {
    const leave = new Block().end({ kind: 'return' });
    const arrive = new Block().goTo(target);
    for (const [index, variable] of outputs.entries()) {
      if (variable === returned) continue;
      const carrier = context.runtime.carrier(variable.kind, index);
      leave.steps.push(variable.load, putStatic(carrier));
      arrive.steps.push(getStatic(carrier), variable.store);
    }
    if (result) leave.steps.push(returned?.load ?? integer(number));
    replacements.set(target, leave);
    return arrive;
  });
  for (const block of [first, ...rest]) block.successors = block.successors.map((to) => replacements.get(to) ?? to);

  const body = { ...whole, result, blocks: [new Block().goTo(first)] };
  arrange(body);
  const parameters = findLiveness(body)[0];
  const method = context.newMethod(`(${parameters.map(({ kind }) => kind).join('')})${result ?? 'V'}`);
  const position = first.steps.filter(({ form }) => form === 'position').slice(0, 1);
  call.steps = [...position, ...parameters.map(({ load }) => load), invoke(method)];
  if (returned) call.steps.push(returned.store);
  if (arrivals.length > 1) chooseAmong(call, [], arrivals);
  else if (arrivals.length === 1) call.goTo(arrivals[0]);
  else call.end({ kind: 'throw' }).steps.push(...plain('aconst_null'));
  return { ...body, method, parameters };
}
