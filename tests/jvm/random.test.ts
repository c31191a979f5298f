import { jvm } from '@callframe/backend-jvm';
import { readClass, readJar } from '@callframe/isa-jvm';
import { expect, it } from 'vitest';
import { describeWith, scratchDirectory } from '#support';
import { moduleOf, randomProgram, referenceOutput } from '../stack-machines/random-graphs.ts';
import { java, saved } from './java.ts';

/** Raise it for a long run. */
const SEEDS = Number(process.env.JVM_SEEDS ?? 1);
const SHAPES = {
  'small functions': { functions: 40 },
  'long jumps': { functions: 12, jumps: true },
  'functions that are split by regions': { functions: 4, blocks: 300, tangle: 0 },
  'tangles that are cut anywhere': { functions: 3, blocks: 500, tangle: 60 },
  'large functions with long jumps': { functions: 3, blocks: 300, jumps: true },
  'more variables than a method has parameters': { functions: 3, blocks: 150, variables: 300, tangle: 2 },
  'too many live variables to analyse': { functions: 2, blocks: 250, variables: 500, jumps: true },
};

/** The programs' one import, written over Java's. */
const WRITE = `import @out() -> i32 from "java/lang/System" "static java.io.PrintStream out"
import @print(i32, ptr, i32) from "java/io/OutputStream" "void write(byte[])"
function @__system_write(%descriptor: i32, %bytes: ptr, %count: i32) -> i32 {
  %stream: i32 = call @out()
  call @print(%stream, %bytes, %count)
  return %count
}`;

describeWith(['java'], 'random IR under java', () => {
  const directory = scratchDirectory();

  it.each(Object.entries(SHAPES))('agrees with the reference interpreter on %s', (_name, shape) => {
    for (let seed = 1; seed <= SEEDS; seed++) {
      const text = randomProgram(seed, shape);
      const expected = referenceOutput(text);
      for (const isPromoted of [false, true]) {
        const artifact = jvm.compile(moduleOf(text.replace(/^import @__system_write.*/m, WRITE), isPromoted), {
          debug: !isPromoted,
        });
        const { stdout, stderr } = java(['-jar', saved(directory, artifact)], { encoding: 'hex' });
        expect(Buffer.from(stderr, 'hex').toString(), `seed ${seed}`).toBe('');
        expect(stdout, `seed ${seed}`).toBe(expected);
        const methods = [...readJar(artifact.files[0].bytes).classes.values()].flatMap(
          (each) => readClass(each).methods,
        );
        expect(Math.max(...methods.map(({ code }) => code.offsets.at(-1)))).toBeLessThan(8000);
      }
    }
  });
});
