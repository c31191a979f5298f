// Runs a Pocket program. It is a `Process`, the least that a target must offer: it runs, counts, and has a backtrace.
//
//   0        FIRST_ADDRESS                                          MEMORY_SIZE
//   | unused | globals | heap ->        |      <- frames | arguments |
//                                       STACK_LIMIT
import { FIRST_ADDRESS } from './backend.js';

const MEMORY_SIZE = 32 << 20;
const STACK_LIMIT = MEMORY_SIZE - (4 << 20);
const ENOSYS = -38;

/** Thrown to end the run. */
class Ended {
  constructor(stop) {
    this.stop = stop;
  }
}

export class Pocket {
  steps = 0;
  memory = new Uint8Array(MEMORY_SIZE);
  /** The active calls, outermost first. */
  calls = [];
  /** The words of the last call's result. */
  results = [];

  constructor(bytes, { host }) {
    const { entry, functions, data, dataEnd } = JSON.parse(new TextDecoder().decode(bytes));
    Object.assign(this, { host, functions, heapEnd: dataEnd });
    for (const [address, content] of data) this.memory.set(content, address);
    // Zeros serve as an empty command line and environment.
    const zeros = MEMORY_SIZE - 16;
    this.call(entry, [0, zeros, zeros], zeros);
  }

  run(budget = Number.POSITIVE_INFINITY) {
    try {
      for (const end = this.steps + budget; !this.stop && this.steps < end; this.steps++) this.step(this.calls.at(-1));
    } catch (thrown) {
      if (!(thrown instanceof Ended)) throw thrown;
      this.stop = thrown.stop;
    }
    return this.stop ?? { kind: 'budget' };
  }

  backtrace() {
    return this.calls.map(({ fn, next }) => ({ function: fn.name, address: next })).reverse();
  }

  fault(kind, message) {
    throw new Ended({ kind: 'fault', fault: { kind, message, backtrace: this.backtrace() } });
  }

  step(call) {
    const { name, result, operands, size, detail, edges } = call.code[call.next++];
    const { registers } = call;
    const [first, second] = [registers[operands[0]], registers[operands[1]]];
    const unused = 32 - 8 * size;
    // biome-ignore format: a table
    switch (name) {
      case 'add':    registers[result] = first + second; break;
      case 'sub':    registers[result] = first - second; break;
      case 'and':    registers[result] = first & second; break;
      case 'or':     registers[result] = first | second; break;
      case 'eq':     registers[result] = first === second; break;
      case 'slt':    registers[result] = first < second; break;
      case 'move':   registers[result] = first; break;
      case 'sext':   registers[result] = (first << unused) >> unused; break;
      case 'zext':   registers[result] = (first << unused) >>> unused; break;
      case 'load':   registers[result] = this.bytes(first, size).reduceRight((word, byte) => (word << 8) | byte, 0); break;
      case 'store':  this.bytes(first, size).set(new Uint8Array(Int32Array.of(second).buffer, 0, size)); break;
      case 'alloca': registers[result] = call.stack = this.reserve(call.stack, first >>> 0, 16); break;
      case 'stacksave':    registers[result] = call.stack; break;
      case 'stackrestore': call.stack = first; break;
      case 'result': registers[result] = this.results[detail]; break;
      case 'jump':   this.follow(call, edges[0]); break;
      case 'branch': this.follow(call, edges[first ? 0 : 1]); break;
      case 'call':   this.call(first, operands.slice(1).map((each) => registers[each]), call.stack); break;
      case 'return': this.calls.pop(); this.give(operands.map((each) => registers[each])); break;
      default:       this.fault(detail ?? 'bad-instruction', name);
    }
  }

  bytes(address, size) {
    if (address < FIRST_ADDRESS || address + size > MEMORY_SIZE)
      this.fault('bad-address', `access to ${address >>> 0}`);
    return this.memory.subarray(address, address + size);
  }

  reserve(top, size, alignment) {
    return top - size < STACK_LIMIT ? this.fault('stack-overflow', 'the stack is full') : (top - size) & -alignment;
  }

  follow(call, [block, sources]) {
    const values = sources.map((source) => call.registers[source]);
    this.enter(call, block, values);
  }

  enter(call, block, values) {
    const { parameters, code } = call.fn.blocks[block];
    for (const [index, parameter] of parameters.entries()) call.registers[parameter] = values[index];
    Object.assign(call, { code, next: 0 });
  }

  call(address, values, top) {
    const fn = this.functions[address - 2] ?? this.fault('bad-address', `call of ${address >>> 0}`);
    if (!fn.blocks) return this.give(this.systemCall(fn.name.replace('__system_', ''), ...values));
    const stack = this.reserve(top, fn.frameSize + 16, fn.alignment);
    const call = { fn, stack, registers: new Int32Array(fn.registerCount) };
    for (const [register, value] of fn.constants) call.registers[register] = value;
    for (const [register, offset] of fn.slots) call.registers[register] = stack + offset;
    this.calls.push(call);
    return this.enter(call, 0, values);
  }

  /** Ends the caller's `call` instruction, or the program. */
  give(results) {
    const caller = this.calls.at(-1);
    this.results = results;
    if (caller) caller.registers[caller.code[caller.next - 1].result] = results[0];
    else this.stop = { kind: 'exit', status: results[0] ?? 0 };
  }

  /** As much of the C library's `system/system.h` as streams and `malloc` need. */
  systemCall(name, first, second, third) {
    switch (name) {
      case 'exit':
        throw new Ended({ kind: 'exit', status: first });
      case 'kill':
        return this.fault('abort', `signal ${first}`);
      case 'write':
        this.host.write(first === 2 ? 'stderr' : 'stdout', this.bytes(second, third));
        return [third];
      case 'read':
        return [this.host.read(this.bytes(second, third)) ?? 0];
      case 'extend_heap':
        if (first >>> 0 > STACK_LIMIT - this.heapEnd) return [0];
        this.heapEnd += first;
        return [this.heapEnd - first];
      case 'is_terminal':
        return [0];
      default:
        return [ENOSYS, -1];
    }
  }
}
