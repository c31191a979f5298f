import { seededRandom } from '#support';

const CONSTANTS = [0, 0, 1, 1, 2, 3, 7, 255, 16384, 20000, 32766, 32767];
const BINARY = ['add', 'add', 'sub', 'and', 'or', 'eq', 'lt', 'gt'];
const FUNCTIONS = 4;

/** A VM program that ends, and leaves what it computed in its statics, in `temp` and in RAM from 3000. */
export function randomVmProgram(seed, statements = 12) {
  const { below, pick } = seededRandom(seed);
  const shapes = Array.from({ length: FUNCTIONS }, () => ({ locals: 1 + below(14), arguments: below(5) }));
  const lines = ['function Sys.init 0', ...Array(shapes[0].arguments).fill('push constant 9')];
  lines.push(`call Sys.f0 ${shapes[0].arguments}`, 'pop static 0', 'label end', 'goto end');
  let labels = 0;
  shapes.forEach((shape, index) => {
    const place = () =>
      pick([
        `local ${below(shape.locals)}`,
        `local ${below(shape.locals)}`,
        shape.arguments ? `argument ${below(shape.arguments)}` : 'static 1',
        `static ${below(6)}`,
        `temp ${below(8)}`,
        `this ${below(12)}`,
        `that ${below(12)}`,
      ]);
    const expression = (depth) => {
      const choice = depth === 0 ? below(5) : below(18);
      if (choice < 3) return lines.push(`push ${place()}`);
      if (choice < 5) return lines.push(`push constant ${pick(CONSTANTS)}`, ...pick([[], [], ['neg'], ['not']]));
      if (choice === 5 && index + 1 < FUNCTIONS) {
        const callee = index + 1 + below(FUNCTIONS - index - 1);
        for (let count = 0; count < shapes[callee].arguments; count++) expression(below(depth));
        return lines.push(`call Sys.f${callee} ${shapes[callee].arguments}`);
      }
      expression(depth - 1);
      if (choice < 8) return lines.push(pick(['neg', 'not']));
      if (choice === 8) return statement(depth - 1);
      if (choice === 9) return lines.push('push constant 32767', 'not', 'add');
      expression(depth - 1);
      return lines.push(pick(BINARY));
    };
    const statement = (depth) => {
      const choice = below(10);
      const label = `L${labels++}`;
      if (choice === 0) return lines.push(`push constant ${3000 + below(8)}`, `pop pointer ${below(2)}`);
      if (choice === 1) {
        const target = place();
        return lines.push(`push ${target}`, `push ${pick(['constant 1', place()])}`, pick(BINARY), `pop ${target}`);
      }
      expression(depth);
      if (choice === 2)
        return lines.push('push constant 7', 'and', 'push constant 3000', 'add', `pop pointer ${below(2)}`);
      if (choice > 4) return lines.push(`pop ${place()}`);
      lines.push(...(choice === 3 ? [`if-goto ${label}`] : [`if-goto ${label}t`, `goto ${label}`, `label ${label}t`]));
      statement(Math.max(0, depth - 1));
      return lines.push(`label ${label}`);
    };
    lines.push(`function Sys.f${index} ${shape.locals}`);
    lines.push('push constant 3000', 'pop pointer 0', 'push constant 3004', 'pop pointer 1');
    for (let count = 0; count < statements; count++) {
      statement(below(6));
      lines.push(
        `push ${place()}`,
        'push static 7',
        'push static 7',
        'add',
        'add',
        'push static 7',
        'add',
        'pop static 7',
      );
    }
    expression(2);
    lines.push('return');
  });
  return lines.join('\n');
}
