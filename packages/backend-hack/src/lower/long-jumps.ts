/*
 * VM code cannot drop frames, so `longjmp` sets a flag and returns, and so does every caller that finds the flag set
 * after a call, until the one that made the buffer. A buffer holds the depth of that call among the calls of functions
 * that use `setjmp`, the number of the place to resume at, and the software stack's pointer.
 */

import { add, compare, constant, type Expression, load, not, type Variable } from '../trees/expressions.ts';
import { callsIn, type Procedure } from '../trees/procedure.ts';
import type { Context, JumpState } from './context.ts';

enum Field {
  Depth,
  Place,
  StackPointer,
}

const field = (buffer: Expression, index: Field): Expression => add(buffer, constant(index));

/** Lowers `setjump` and `longjump` in one function. */
export class LongJumps {
  /** Whether the function has a `longjump` of its own. */
  jumps = false;
  private readonly resumptions: { label: number; result: Variable }[] = [];
  private readonly landing: number;

  constructor(
    private readonly code: Procedure,
    private readonly state: JumpState,
    private readonly context: Context,
  ) {
    this.landing = code.newLabel();
  }

  /** Gives the variable that holds the result. */
  setJump(buffer: Expression): Variable {
    const { code } = this;
    code.store(field(buffer, Field.Depth), this.state.depth);
    code.store(field(buffer, Field.Place), constant(this.resumptions.length));
    code.store(field(buffer, Field.StackPointer), this.context.stackPointer);
    const resumption = { label: code.newLabel(), result: code.hold(constant(0)) };
    code.add({ kind: 'label', label: resumption.label });
    this.resumptions.push(resumption);
    return resumption.result;
  }

  longJump(buffer: Expression, value: Expression): void {
    this.jumps = true;
    this.code.assign(this.state.buffer, buffer);
    this.code.assign(this.state.value, value);
    this.code.add({ kind: 'goto', label: this.landing });
  }

  /** Adds the test after each call that may jump, and the code that it leads to. */
  complete(mayJump: ReadonlySet<string>): void {
    const { code, state, landing } = this;
    code.add({ kind: 'label', label: landing });
    this.resumptions.forEach(({ label, result }, place) => {
      const differs = (index: Field, value: Expression): Expression =>
        not(compare('equal', load(field(state.buffer, index)), value));
      const next = code.newLabel();
      code.add({ kind: 'branch', value: differs(Field.Depth, state.depth), sense: true, label: next });
      code.add({ kind: 'branch', value: differs(Field.Place, constant(place)), sense: true, label: next });
      code.assign(this.context.stackPointer, load(field(state.buffer, Field.StackPointer)));
      code.assign(result, state.value);
      code.assign(state.buffer, constant(0));
      code.add({ kind: 'goto', label });
      code.add({ kind: 'label', label: next });
    });
    code.return();
    const counts = this.resumptions.length > 0;
    code.rewrite((statement) => {
      if (counts && statement.kind === 'return') code.assign(state.depth, add(state.depth, constant(-1)));
      code.add(statement);
      if (statement.kind === 'return' || !callsIn(statement).some(({ callee }) => mayJump.has(callee))) return;
      code.add({ kind: 'branch', value: state.buffer, sense: true, label: landing });
    });
    if (counts) code.body.unshift({ kind: 'assign', target: state.depth, value: add(state.depth, constant(1)) });
  }
}
