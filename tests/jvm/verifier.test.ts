import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isCompileError } from '@callframe/ir';
import { OPCODES, readClass, readJar, verifyClass, writeClass } from '@callframe/isa-jvm';
import { expect, it } from 'vitest';
import { callframe, describeWith, inRepository, scratchDirectory, seededRandom } from '#support';
import { java } from './java.ts';
import { javac, programSources } from './javac.ts';

const directory = scratchDirectory();
const MUTATIONS = Number(process.env.MUTATIONS ?? 2000);
const PLAIN = Object.values(OPCODES).filter(({ encoding }) => encoding === 'none');

/** One small change to a method: to an instruction, an operand, a limit, a frame or a handler. */
function mutated(code, { below, pick }) {
  const instructions = [...code.instructions];
  const [at, other] = [below(instructions.length), below(instructions.length)];
  const chosen = instructions[at];
  const someOf = (items, change) => items.map((item) => (below(items.length) === 0 ? change(item) : item));
  const retyped = (types) =>
    someOf(types, (type) => (/^[JD]$|half/.test(type) ? type : pick(['I', 'F', 'top', 'null', 'Ljava/lang/Object;'])));
  switch (below(9)) {
    case 0:
      return { ...code, [pick(['maxStack', 'maxLocals'])]: below(Math.max(code.maxStack, code.maxLocals) + 2) };
    case 1:
      return {
        ...code,
        frames: someOf(code.frames, (frame) => ({
          ...frame,
          locals: retyped(frame.locals),
          stack: retyped(frame.stack),
        })),
      };
    case 2:
      return {
        ...code,
        handlers: someOf(code.handlers, (handler) => ({ ...handler, handler: pick(code.frames)?.at ?? other })),
      };
    case 3:
      instructions.splice(at, 2, ...instructions.slice(at, at + 2).reverse());
      break;
    case 4:
      instructions[at] = { form: 'plain', mnemonic: pick(PLAIN).mnemonic };
      break;
    case 5:
      instructions[at] = instructions[other];
      break;
    default:
      if (chosen.form === 'local')
        instructions[at] = { ...chosen, mnemonic: OPCODES[chosen.mnemonic].general, slot: below(code.maxLocals + 1) };
      else if (chosen.form === 'branch') instructions[at] = { ...chosen, target: pick(code.frames)?.at ?? other };
      else instructions[at] = pick(instructions.filter(({ form }) => form === chosen.form));
  }
  return { ...code, instructions };
}

describeWith(['java', 'javac'], 'the verifier', () => {
  it(`agrees with HotSpot's on ${MUTATIONS} mutated methods`, () => {
    const { folder, classes } = javac(directory, [...programSources, join(import.meta.dirname, 'Judge.java')]);
    const jar = join(directory, 'shapes.jar');
    callframe(['build', inRepository('examples/call-shapes.c'), '-t', 'jvm', '-o', jar]);
    const files = [...classes.values(), ...readJar(readFileSync(jar)).classes.values()].map((bytes) =>
      readClass(bytes),
    );
    const ask = (lines) => {
      writeFileSync(join(directory, 'questions'), lines.join('\n'));
      const { stdout, stderr } = java(['-cp', `${folder}:${jar}`, 'Judge', join(directory, 'questions')]);
      expect(stderr).toBe('');
      return stdout.split('\n');
    };
    const text = JSON.stringify(files, (_, value) => (typeof value === 'bigint' ? 0 : value));
    const names = [...new Set([...files.map(({ name }) => name), ...text.match(/java\/[\w/$]+/g)])];
    const described = [];
    while (described.length < names.length) {
      described.push(...ask(names.slice(described.length).map((name) => `describe ${name}`)).slice(0, -1));
      names.push(
        ...new Set(described.map((line) => line.split(' ')[1]).filter((name) => name && !names.includes(name))),
      );
    }
    const hierarchy = (name) => {
      const [access, superName] = described[names.indexOf(name)]?.split(' ') ?? [];
      return access ? { access: Number(access), superName } : undefined;
    };

    const random = seededRandom(7);
    const methods = files.flatMap((file) =>
      file.methods.filter(({ code }) => code).map((method) => ({ file, method })),
    );
    const mutants = Array.from({ length: MUTATIONS }, () => {
      const { file, method } = random.pick(methods);
      // Old class files have no frames, and get the other algorithm.
      const isOld =
        random.below(3) === 0 &&
        !(file.access & 0x200) &&
        !method.code.instructions.some(({ form, member }) => form === 'call-site' || member?.isInterface);
      const code = mutated({ ...method.code, variables: [], frames: isOld ? [] : method.code.frames }, random);
      return writeClass({ ...file, version: isOld ? 49 : file.version, methods: [{ ...method, code }] }).bytes;
    });
    const theirs = ask(mutants.map((bytes) => `verify ${Buffer.from(bytes).toString('base64')}`));
    const ours = mutants.map((bytes) => {
      try {
        verifyClass(readClass(bytes), hierarchy);
        return 'accepted';
      } catch (thrown) {
        if (!isCompileError(thrown)) throw thrown;
        return `rejected: ${thrown.message}`;
      }
    });
    expect(
      ours.flatMap((verdict, index) =>
        verdict[0] === theirs[index][0] ? [] : `${verdict}; HotSpot: ${theirs[index]}`,
      ),
    ).toEqual([]);
    expect(ours.filter((verdict) => verdict !== 'accepted').length).toBeGreaterThan(MUTATIONS / 3);
  });
});
