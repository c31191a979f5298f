import { seededRandom } from '#support';

const CONSTANTS = [0, 0, 1, 1, 2, 3, 5, 8, 10, 16, 255, 256, 1000, 16384, 20000, 32767];
const SUBROUTINES = 4;

/** A Jack class `Main` that ends, and leaves a digest of all that it computed in the first words of the screen. */
export function randomJackProgram(seed, statements = 6) {
  const { below, pick } = seededRandom(seed);
  const counts = Array.from({ length: SUBROUTINES }, () => below(4));
  const subroutine = (count, index) => {
    const parameters = ['p', 'q', 'r'].slice(0, count);
    const place = (depth) =>
      below(6) ? pick(['a', 'b', 'c', 'f', 'g', 's', 't', ...parameters]) : `list[${term(depth)} & 7]`;
    const call = (callee, depth) =>
      `${pick(['', 'other.'])}m${callee}(${Array.from({ length: counts[callee] }, () => expression(depth))})`;
    const term = (depth) => {
      const choice = depth <= 0 ? below(5) : below(14);
      if (choice < 3) return depth < -1 ? 'a' : place(depth - 1);
      if (choice < 5) return `${pick(['', '', '-', '~'])}${pick(CONSTANTS)}`;
      if (choice === 5 && index + 1 < SUBROUTINES) return call(index + 1 + below(SUBROUTINES - index - 1), depth - 2);
      if (choice === 6) return `Math.${pick(['min', 'max'])}(${term(depth - 1)}, ${term(depth - 1)})`;
      return `${choice < 9 ? pick(['-', '~']) : ''}(${expression(depth - 1)})`;
    };
    const expression = (depth) => {
      const operator = pick([...'++--*/&|<>=']);
      return `${term(depth)} ${operator} ${operator === '/' ? pick([`(${term(depth)} | 1)`, 4, 7, -1]) : term(depth)}`;
    };
    const comparison = () => `${pick(['', '~'])}(${term(1)} ${pick([...'<>='])} ${term(0)})`;
    const condition = () =>
      pick([comparison, () => `${comparison()} ${pick([...'&|'])} ${comparison()}`, () => expression(0)])();
    const block = (depth, length = 1 + below(2)) => Array.from({ length }, () => statement(depth)).join('\n');
    const statement = (depth) => {
      const choice = depth === 0 ? 9 : below(10);
      const counter = `i${depth}`;
      if (choice === 0) return `if (${condition()}) { ${block(depth - 1)} }`;
      if (choice === 1) return `if (${condition()}) { ${block(depth - 1)} } else { ${block(depth - 1)} }`;
      if (choice === 2) {
        const body = `${block(depth - 1)} let ${counter} = ${counter} + 1;`;
        return `let ${counter} = 0; while ((${counter} < 3) & (${pick(['true', condition()])})) { ${body} }`;
      }
      if (choice === 3) return `if (fuel > 0) { let fuel = fuel - 1; let ${place(0)} = ${call(below(index + 1), 0)}; }`;
      return `let ${place(0)} = ${expression(below(3))}; let digest = digest + digest + digest + ${place(0)};`;
    };
    return `method int m${index}(${parameters.map((name) => `int ${name}`)}) {
      var int a, b, c, i1, i2;
      ${block(2, statements)}
      return ${expression(1)};
    }`;
  };
  return `class Main {
    field int f, g;
    static int s, t, digest, fuel;
    static Array list;
    static Main other;
    constructor Main new() { let f = 3; let g = -4; return this; }
    function void main() {
      var Main first;
      var int index;
      let list = 16400;
      let fuel = 3;
      let first = Main.new();
      let other = Main.new();
      do Memory.poke(16384, first.m0(${Array(counts[0]).fill(77)}));
      do Memory.poke(16385, digest);
      return;
    }
    ${counts.map(subroutine).join('\n')}
  }`;
}
