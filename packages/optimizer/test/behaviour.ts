import { interpret, legalize, printModule, Type } from '@callframe/ir';
import { cleanUp, optimize } from '@callframe/optimizer';
import { randomProgram } from './random-programs.ts';

const INPUTS = [
  [0n, 1n],
  [7n, -3n],
  [-0x7fffffffn, 0x12345678n],
];

/** All that a random program shows of itself in the interpreter, as text. */
function behaviourOf(module) {
  const seen = [];
  const observe = ([address, value], memory) => {
    const units = memory.view(address, 192);
    seen.push(value, units.join(''));
    memory.store(Type.I16, address, BigInt(seen.length));
    return value + 1n;
  };
  for (const values of INPUTS) {
    const outcome = interpret(module, 'main', values, { externals: { observe }, maxSteps: 5e7 });
    seen.push(outcome.value ?? outcome.message);
  }
  return seen.join(' ');
}

/** Optimises a random program. If that changes what it does, throws an error that names the pass and shows its work. */
export function checkRandomProgram(machine, seed) {
  const expected = behaviourOf(randomProgram(machine.layout, seed));
  const compile = (afterPass) => {
    const module = randomProgram(machine.layout, seed);
    const options = { capabilities: machine.capabilities, goal: machine.goal, verify: true, afterPass };
    optimize(module, options);
    legalize(module, machine);
    afterPass?.('legalize', module);
    cleanUp(module, options);
    return module;
  };
  if (behaviourOf(compile()) === expected) return;
  let before = printModule(randomProgram(machine.layout, seed));
  compile((pass, module) => {
    const after = printModule(module);
    if (behaviourOf(module) !== expected)
      throw new Error(`seed ${seed}: '${pass}' is wrong\n${before}\n=====\n${after}`);
    before = after;
  });
}
