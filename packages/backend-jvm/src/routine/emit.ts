import type { SourcePosition } from '@callframe/ir';
import {
  type Code,
  CodeBuilder,
  type Label,
  localInstruction,
  type Mnemonic,
  plainInstruction,
} from '@callframe/isa-jvm';
import { descriptorOf } from '../convention.ts';
import { LONG_JUMP } from '../runtime/process.ts';
import { assignLocals, type Locals } from './locals.ts';
import { type Block, handlerOf, type Routine, type Step } from './routine.ts';
import { areDense, typed } from './steps.ts';

export interface EmittedCode {
  readonly code: Code;
  readonly locals: Locals;
  /** The instructions from each index up to the next came from that position. */
  readonly positions: readonly { readonly index: number; readonly position: SourcePosition }[];
}

const OPPOSITES: Readonly<Record<string, string>> = { eq: 'ne', ne: 'eq', lt: 'ge', ge: 'lt', gt: 'le', le: 'gt' };
const LAST_LINE = 0xffff;

/** The branch that is taken when this one is not. */
export function opposite(branch: Mnemonic): Mnemonic {
  return (branch.slice(0, -2) + OPPOSITES[branch.slice(-2)]) as Mnemonic;
}

/** Numbers the locals and lays the blocks end to end. Given its source file, the code gets line and variable tables. */
export function emitRoutine(routine: Routine, sourceFile?: string): EmittedCode {
  return new Emitter(routine, sourceFile).emit();
}

/** The value of a step that pushes an int of up to 16 bits. */
function shortValue(step: Step | undefined): number | undefined {
  if (step?.form === 'number') return step.value;
  if (step?.form !== 'plain' || !step.mnemonic.startsWith('iconst_')) return undefined;
  return step.mnemonic === 'iconst_m1' ? -1 : Number(step.mnemonic.at(-1));
}

class Emitter {
  private readonly builder = new CodeBuilder();
  private readonly locals: Locals;
  private readonly blockLabels: Label[];
  private readonly innerLabels = new Map<number, Label>();
  private readonly positions: { index: number; position: SourcePosition }[] = [];

  constructor(
    private readonly routine: Routine,
    private readonly sourceFile: string | undefined,
  ) {
    this.locals = assignLocals(routine);
    this.blockLabels = routine.blocks.map(() => this.builder.newLabel());
  }

  emit(): EmittedCode {
    const { builder, routine, locals, blockLabels } = this;
    const handler = handlerOf(routine);
    for (const block of routine.blocks) {
      builder.place(blockLabels[block.index]);
      this.emitSteps(block.steps);
      this.emitExit(block);
    }
    const end = builder.place();
    if (handler) {
      // The handler rethrows the long jumps that are meant for other functions, so its own code must lie outside the
      // range that it catches.
      const catcher = blockLabels[handler.index];
      if (handler.index > 1) builder.catch(blockLabels[1], catcher, catcher, LONG_JUMP);
      if (handler !== routine.blocks.at(-1)) builder.catch(blockLabels[handler.index + 1], end, catcher, LONG_JUMP);
    }
    if (this.sourceFile !== undefined) {
      for (const { slot, variable } of locals.list) {
        const { name, type } = variable.declared ?? {};
        if (name && type) builder.variable(slot, name.replace(/[.;[/]/g, '$'), descriptorOf(type), blockLabels[0], end);
      }
    }
    return { code: builder.finish(locals.count), locals, positions: this.positions };
  }

  private innerLabel(number: number): Label {
    const label = this.innerLabels.get(number) ?? this.builder.newLabel();
    this.innerLabels.set(number, label);
    return label;
  }

  private emitSteps(steps: readonly Step[]): void {
    const { builder } = this;
    for (let index = 0; index < steps.length; index++) {
      const step = steps[index];
      switch (step.form) {
        case 'load':
        case 'store': {
          const slot = this.locals.slots.get(step.variable) ?? 0;
          const increment = step.form === 'load' ? this.incrementAt(steps, index, slot) : undefined;
          if (increment) {
            // The `iinc` takes the source position of the last step that it replaces.
            const position = steps.slice(index, increment.last).findLast((each) => each.form === 'position');
            if (position) this.emitSteps([position]);
            builder.add({ form: 'increment', mnemonic: 'iinc', slot, amount: increment.amount });
            index = increment.last;
          } else {
            builder.add(localInstruction(typed(step.variable.kind, step.form), slot));
          }
          break;
        }
        case 'label':
          builder.place(this.innerLabel(step.label));
          break;
        case 'branch':
          builder.branch(step.mnemonic, this.innerLabel(step.target));
          break;
        case 'position':
          if (this.positions.at(-1)?.index === builder.length) this.positions.pop();
          this.positions.push({ index: builder.length, position: step.position });
          this.emitLine(step.position);
          break;
        default:
          builder.add(step);
      }
    }
  }

  /** Code that was inlined from another file has the line of its call. */
  private emitLine(position: SourcePosition): void {
    let place: SourcePosition | undefined = position;
    while (place && place.file !== this.sourceFile) place = place.inlined?.at;
    if (place) this.builder.line(Math.min(place.line, LAST_LINE));
  }

  /** If the load at `index` starts `slot += amount` for a small constant, gives that and the index of the store. */
  private incrementAt(
    steps: readonly Step[],
    index: number,
    slot: number,
  ): { amount: number; last: number } | undefined {
    let last = index;
    const next = (): Step | undefined => {
      do last++;
      while (steps.at(last)?.form === 'position');
      return steps.at(last);
    };
    const amount = shortValue(next());
    if (amount === undefined) return undefined;
    const [operation, store] = [next(), next()];
    if (store?.form !== 'store' || this.locals.slots.get(store.variable) !== slot) return undefined;
    if (operation === plainInstruction('iadd')) return { amount, last };
    return operation === plainInstruction('isub') && amount > 0 ? { amount: -amount, last } : undefined;
  }

  private emitExit({ index, exit, successors }: Block): void {
    const { builder, blockLabels } = this;
    const labels = successors.map((successor) => blockLabels[successor.index]);
    const follows = (label: Label): boolean => label === blockLabels[index + 1];
    switch (exit.kind) {
      case 'goto':
      case 'try':
        if (!follows(labels[0])) builder.branch('goto', labels[0]);
        return;
      case 'if':
        if (follows(labels[0])) {
          builder.branch(opposite(exit.mnemonic), labels[1]);
        } else {
          builder.branch(exit.mnemonic, labels[0]);
          if (!follows(labels[1])) builder.branch('goto', labels[1]);
        }
        return;
      case 'switch':
        this.emitSwitch(exit.keys, labels.slice(1), labels[0]);
        return;
      case 'return':
        builder.add(plainInstruction(this.routine.result ? typed(this.routine.result, 'return') : 'return'));
        return;
      case 'throw':
        builder.add(plainInstruction('athrow'));
        return;
    }
  }

  private emitSwitch(keys: readonly number[], targets: readonly Label[], otherwise: Label): void {
    if (keys.length === 0) {
      this.builder.add(plainInstruction('pop'));
      this.builder.branch('goto', otherwise);
    } else if (areDense(keys)) {
      const all = Array.from({ length: keys[keys.length - 1] - keys[0] + 1 }, (_, index) => keys[0] + index);
      const table = all.map(() => otherwise);
      for (const [index, key] of keys.entries()) table[key - keys[0]] = targets[index];
      this.builder.add({ form: 'switch', mnemonic: 'tableswitch', keys: all, targets: table, otherwise });
    } else {
      this.builder.add({ form: 'switch', mnemonic: 'lookupswitch', keys, targets, otherwise });
    }
  }
}
