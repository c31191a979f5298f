// Random IR for the backends that must rebuild control flow: any graph, of any size, with every kind of operation.
import { findScalarSlots, interpret, parseModule, promoteSlots } from '@callframe/ir';
import { seededRandom } from '#support';

const INTEGERS = ['i8', 'i16', 'i32', 'i32', 'i64', 'i64'];
const TYPES = [...INTEGERS, 'f32', 'f64'];
const BINARY = 'add sub mul smulhigh umulhigh and or xor xor shl lshr ashr rotl rotr'.split(' ');
const COMPARISONS = 'eq ne slt sge sgt sle ult uge ugt ule'.split(' ');
const bitsOf = (type) => Number(type.slice(1));

class FunctionWriter {
  lines = [];
  count = 0;

  constructor(random, callees, { variables, jumps }) {
    Object.assign(this, random, { callees, jumps });
    this.variables = Array.from({ length: variables }, (_, index) => ({
      name: `%x${index}`,
      type: TYPES[index % TYPES.length],
    }));
  }

  emit(type, text) {
    this.lines.push(`%v${++this.count}: ${type} = ${text}`);
    return `%v${this.count}`;
  }

  resized(value, from, to, extension = this.pick(['sext', 'zext'])) {
    return from === to ? value : this.emit(to, `${bitsOf(to) < bitsOf(from) ? 'trunc' : extension} ${value}`);
  }

  read(type) {
    return this.emit(type, `load ${this.pick(this.variables.filter((each) => each.type === type)).name}`);
  }

  /** Unaligned, in the frame or in a global. */
  address() {
    const index = this.below(2) ? `i32 ${this.below(32)}` : this.emit('i32', `and ${this.read('i32')}, 31`);
    return this.emit('ptr', `offset ${this.pick(['@memory', '%buffer'])}, ${index}`);
  }

  operand(type, depth) {
    if (this.below(4)) return this.value(type, depth);
    const top = 2n ** BigInt(bitsOf(type) - 1);
    return `${type} ${type[0] === 'f' ? this.pick(['0.0', '1.5', '-3.25']) : this.pick([0, 1, -1, 7, 100, top - 1n, -top])}`;
  }

  condition(depth) {
    const type = this.pick(TYPES);
    if (type[0] === 'i' && this.below(4) === 0) return this.emit(type, `and ${this.value(type, depth)}, 4`);
    const op = this.pick(type[0] === 'i' ? COMPARISONS : ['feq', 'fne', 'flt', 'fle', 'fgt', 'fge']);
    return this.emit('i32', `${op} ${this.value(type, depth)}, ${this.operand(type, depth)}`);
  }

  value(type, depth) {
    if (depth <= 0) return this.read(type);
    const { below, pick } = this;
    const inner = (of = type) => this.value(of, depth - 1 - below(2));
    const other = pick(INTEGERS);
    if (below(10) === 0) return this.emit(type, `select ${this.condition(depth - 1)}, ${inner()}, ${inner()}`);
    if (type[0] === 'f') {
      return pick([
        () => this.emit(type, `${pick(['fadd', 'fsub', 'fmul', 'fdiv'])} ${inner()}, ${this.operand(type, depth - 1)}`),
        () => this.emit(type, `${pick(['fneg', 'fabs', 'fsqrt'])} ${inner()}`),
        () => this.emit(type, `${pick(['stof', 'utof'])} ${inner(other)}`),
        () => this.emit(type, type === 'f32' ? `ftrunc ${inner('f64')}` : `fext ${inner('f32')}`),
      ])();
    }
    const binary = () => this.emit(type, `${pick(BINARY)} ${inner()}, ${this.operand(type, depth - 1)}`);
    return pick([
      binary,
      binary,
      binary,
      () => this.emit(type, `${pick(['neg', 'not', 'clz', 'ctz', 'popcount', 'byteswap'])} ${inner()}`),
      () => {
        const divisor = this.emit(type, `or ${this.emit(type, `and ${inner()}, -3`)}, 1`);
        return this.emit(type, `${pick(['sdiv', 'udiv', 'srem', 'urem'])} ${inner()}, ${pick([divisor, 7, -5])}`);
      },
      () => this.resized(inner(other), other, type),
      () => this.emit(type, `${pick(COMPARISONS)} ${inner(other)}, ${this.operand(other, depth - 1)}`),
      () => this.emit(type, `load ${this.address()}`),
      () => this.resized(this.floatBits(inner('f64')), 'i64', type),
      () => {
        const small = this.emit(pick(['f32', 'f64']), `utof ${this.emit('i8', `and ${inner('i8')}, 127`)}`);
        return this.emit(type, `${pick(['ftos', 'ftou'])} ${small}`);
      },
      () => (this.callees.length > 0 && below(3) === 0 ? this.call(type, inner) : binary()),
    ])();
  }

  /** Machines may differ in which NaN they make. */
  floatBits(value) {
    const isNumber = this.emit('i32', `feq ${value}, ${value}`);
    return this.emit('i64', `select ${isNumber}, ${this.emit('i64', `bitcast ${value}`)}, 1`);
  }

  call(type, inner) {
    const [first, second] = [this.pick(this.callees), this.pick(this.callees)];
    const target = this.below(2) ? first : this.emit('ptr', `select ${this.read('i8')}, ${first}, ${second}`);
    const call = `call ${target}(${inner('i32')}, ${inner('f64')}, ${inner('i8')}) as (i32, f64, i8) -> i64`;
    return this.resized(this.emit('i64', call), 'i64', type);
  }

  statement() {
    const { name, type } = this.pick(this.variables);
    const kind = this.below(12);
    if (kind === 0) return this.lines.push(`store ${this.address()}, ${this.value(this.pick(INTEGERS), 2)}`);
    if (kind === 1) return this.lines.push(`copy @memory, %buffer, i32 ${this.below(40)}`);
    if (kind === 2) return this.lines.push(`fill ${this.address()}, ${this.read('i8')}, i32 ${this.below(9)}`);
    if (kind === 3) {
      const partner = this.pick(this.variables.filter((each) => each.type === type)).name;
      const [mine, theirs] = [name, partner].map((each) => this.emit(type, `load ${each}`));
      return this.lines.push(`store ${name}, ${theirs}`, `store ${partner}, ${mine}`);
    }
    const value = this.value(type, this.below(4));
    const kept = type[0] === 'f' ? value : this.emit(type, `add ${value}, ${this.read(type)}`);
    return this.lines.push(`store ${name}, ${kept}`);
  }

  /** Every way back costs fuel, so the function ends. `tangle` in a hundred edges go anywhere at all. */
  block(index, count, tangle) {
    const { below, lines } = this;
    const detours = [];
    const target = () => {
      const to = below(100) < tangle ? below(count) : Math.max(0, Math.min(count, index + this.pick([1, 1, 2, 3, -2])));
      if (to > index) return `b${to}`;
      detours.push({ label: `back${++this.count}`, to });
      return `back${this.count}`;
    };
    lines.push(`b${index}:`);
    for (let left = below(4); left > 0; left--) this.statement();
    const kind = below(8);
    if (kind === 0) {
      const type = this.pick(INTEGERS);
      const key = this.emit(type, `and ${this.value(type, 1)}, 15`);
      const cases = ['-90 to -1', '0', '1', '2 to 3', '5', '9', '100'].filter(() => below(4));
      lines.push(`switch ${key}, b${index + 1}, [${cases.map((each) => `${each}: ${target()}`).join(', ')}]`);
    } else if (kind === 1 && this.jumps) {
      lines.push(`branch ${this.condition(1)}, leap${index}, b${index + 1}`, `leap${index}:`);
      lines.push(`call @leap(%place, ${this.read('i32')})`, `jump b${index + 1}`);
    } else {
      lines.push(`branch ${this.condition(1)}, ${target()}, b${index + 1}`);
    }
    for (const { label, to } of detours) {
      lines.push(`${label}:`);
      lines.push(`branch ${this.emit('i32', 'call @burn()')}, b${to}, b${index + 1}`);
    }
  }

  write(name, blocks, tangle) {
    const { lines, variables } = this;
    lines.push(`function ${name}(%a: i32, %b: f64, %c: i8) -> i64 ${this.jumps ? 'reentered ' : ''}{`);
    lines.push('slot %buffer: [48 x i8]', 'slot %place: [5 x ptr]');
    for (const each of variables) lines.push(`slot ${each.name}: ${each.type}`);
    lines.push('fill %buffer, %c, i32 48');
    for (const [index, { name, type }] of variables.entries()) {
      const seed = this.emit('i32', `mul %a, ${index * 7919 + 1}`);
      const isFloat = type[0] === 'f';
      const value = isFloat ? this.emit(type, `stof ${seed}`) : this.resized(seed, 'i32', type);
      lines.push(`store ${name}, ${type === 'f64' ? this.emit(type, `fadd ${value}, %b`) : value}`);
    }
    if (this.jumps) lines.push(`branch ${this.emit('i32', 'setjump %place')}, b${this.below(blocks)}, b0`);
    else lines.push('jump b0');
    for (let index = 0; index < blocks; index++) this.block(index, blocks, tangle);
    lines.push(`b${blocks}:`);
    const hash = variables.reduce(
      (sum, { name, type }) => {
        const loaded = this.emit(type, `load ${name}`);
        const wide = type === 'f32' ? this.emit('f64', `fext ${loaded}`) : loaded;
        const bits = type[0] === 'f' ? this.floatBits(wide) : this.resized(loaded, type, 'i64');
        return this.emit('i64', `add ${this.emit('i64', `mul ${sum}, 1000003`)}, ${bits}`);
      },
      this.emit('i64', 'load @memory'),
    );
    return [...lines, `return ${hash}`, '}'].join('\n');
  }
}

const PRELUDE = `callframe-ir 1
import @__system_write(i32, ptr, i32) -> i32
global @memory: [48 x i8] = "the quick brown fox"
global @fuel: i32
function @burn() -> i32 {
  %old: i32 = load @fuel
  %new: i32 = sub %old, 1
  store @fuel, %new
  %left: i32 = sgt %new, 0
  return %left
}`;

const LEAP = `function @leap(%place: ptr, %value: i32) {
  slot %unused: [8 x i64]
  store volatile %unused, %value
  %left: i32 = call @burn()
  branch %left, go, stay
go:
  %odd: i32 = or %value, 1
  longjump %place, %odd
stay:
  return
}`;

/** A program that writes the eight bytes of each function's result, for a few arguments. */
export function randomProgram(seed, { functions = 8, blocks = 12, variables = 10, tangle = 10, jumps = false } = {}) {
  const random = seededRandom(seed);
  const names = Array.from({ length: functions }, (_, index) => `@f${index}`);
  const bodies = names.map((name, index) => {
    const isLeaf = index < 2;
    const writer = new FunctionWriter(random, isLeaf ? [] : names.slice(0, 2), { variables, jumps: jumps && !isLeaf });
    return writer.write(name, isLeaf ? 2 : blocks, tangle);
  });
  const calls = names.flatMap((name, index) =>
    [0, 1, 2].flatMap((round) => [
      'store @fuel, i32 40',
      `%r${index}_${round}: i64 = call ${name}(${random.below(2 ** 31)}, ${random.below(99)}.5, ${random.below(100)})`,
      `store %result, %r${index}_${round}`,
      `%w${index}_${round}: i32 = call @__system_write(1, %result, 8)`,
    ]),
  );
  const main = ['function @main() -> i32 {', 'slot %result: i64', ...calls, 'return 0', '}'];
  return [PRELUDE, jumps ? LEAP : '', ...bodies, ...main].join('\n');
}

/** The module, with its variables in slots or as SSA values. */
export function moduleOf(text, isPromoted) {
  const module = parseModule(text, 'random.ir');
  for (const fn of module.functions) if (isPromoted && !fn.attributes.reentered) promoteSlots(fn, findScalarSlots(fn));
  return module;
}

/** What the reference interpreter writes, in hexadecimal. */
export function referenceOutput(text) {
  let output = '';
  const write = ([, address, count], memory) => {
    output += Buffer.from(memory.view(address, Number(count))).toString('hex');
    return count;
  };
  const outcome = interpret(moduleOf(text, true), 'main', [], { externals: { __system_write: write } });
  if (outcome.kind !== 'return') throw new Error(outcome.message);
  return output;
}
