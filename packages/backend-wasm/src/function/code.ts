import { FunctionBody, type Immediate, type InstructionName, instructions } from '@callframe/isa-wasm';

/** A function's body that takes instructions by name. */
export class Code extends FunctionBody {
  add(name: InstructionName, first?: Immediate): this {
    this.emit(instructions[name], first);
    return this;
  }

  integer(value: number): this {
    return this.add('i32.const', value);
  }

  get(local: number): this {
    return this.add('local.get', local);
  }

  set(local: number): this {
    return this.add('local.set', local);
  }
}
