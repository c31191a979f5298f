import { interpret, linkModules, parseModule, verifyModule } from '@callframe/ir';
import { describe, expect, it } from 'vitest';

const module = (name, text) => parseModule(`callframe-ir 1\n${text.replaceAll(' / ', '\n')}`, name);
const constant = (head, value) => `${head}() -> i32 { / return ${value} / }`;

function run(modules, options = {}) {
  const program = linkModules(modules, { isExported: (name) => name === 'main', ...options });
  verifyModule(program);
  return { names: [...program.symbols.keys()], value: interpret(program, 'main').value };
}

describe('linkModules', () => {
  it('keeps internal names apart, and drops what is unused', () => {
    const first = `import @other() -> i32 / ${constant('internal function @own', 1)} / ${constant('function @unused', 0)}
      function @main() -> i32 { / %a: i32 = call @own() / %b: i32 = call @other() / %c: i32 = add %a, %b / return %c / }`;
    const second = `${constant('internal function @own', 20)} / internal global @pointer: ptr = @own
      function @other() -> i32 { / %f: ptr = load @pointer / %a: i32 = call %f() as () -> i32 / return %a / }`;
    const { names, value } = run([module('a', first), module('b', second)]);
    expect(value).toBe(21n);
    expect(names).not.toContain('unused');
  });

  it('prefers a strong definition, while an alias keeps the weak one', () => {
    const first = `${constant('weak function @f', 1)} / alias @old = @f
      function @main() -> i32 { / %a: i32 = call @f() / %b: i32 = call @old() / %c: i32 = add %a, %b / return %c / }`;
    expect(run([module('a', first), module('b', constant('function @f', 20))]).value).toBe(21n);
  });

  it('names both files that define a symbol', () => {
    const twice = ['a', 'b'].map((name) => module(name, constant('function @f', 1)));
    expect(() => linkModules(twice)).toThrow("'f' is defined in both a and b");
  });

  it('takes only what it needs from a library, and makes missing weak imports null', () => {
    const asked = [];
    const library = (name) => {
      asked.push(name);
      return module(name, constant(`function @${name}`, 5));
    };
    const text = `import @five() -> i32 / weak import @absent
      function @main() -> i32 { / %a: i32 = call @five() / %b: i32 = eq @absent, null / %c: i32 = add %a, %b / return %c / }`;
    expect(run([module('a', text)], { library }).value).toBe(6n);
    expect(asked).toEqual(['five']);
  });

  it('runs constructors in the order of their priorities', () => {
    const digit = (value, priority) => `internal function @c${value}() constructor ${priority} {
      %a: i32 = load @total / %b: i32 = mul %a, 10 / %c: i32 = add %b, ${value} / store @total, %c / return / }`;
    const text = `import @__run_constructors() / global @total: i32 / ${digit(2, 200)} / ${digit(1, 101)}
      function @main() -> i32 { / call @__run_constructors() / %a: i32 = load @total / return %a / }`;
    expect(run([module('a', text)], { library: () => undefined }).value).toBe(12n);
  });

  it('refuses an import that disagrees with its definition, unless only in a result that nothing uses', () => {
    const callee = 'function @f(%a: i8) -> i16 { / return 1 / }';
    const caller = (signature, result) =>
      `import @f${signature} / function @main() -> i32 { / %a: i32 = call @f(2) / return ${result} / }`;
    const link = (text) => () => run([module('a', text), module('b', callee)]).value;
    expect(link(caller('(i32) -> i32', 7))).toThrow(
      "'f' is imported as (i32) -> i32, but on this target it is defined as (i8) -> i16",
    );
    expect(link(caller('(i8) -> i32', '%a'))).toThrow("'f' is imported as (i8) -> i32");
    expect(link(caller('(i8) -> i32', 7))()).toBe(7n);
  });

  it('fits a call to the function that it reaches', () => {
    const caller =
      'import @f(i32, ptr) -> i32 unchecked / function @main() -> i32 { / %a: i32 = call @f(258, null) / return %a / }';
    const callee = 'function @f(%a: i8) -> i16 { / %b: i16 = sext %a / %c: i16 = neg %b / return %c / }';
    expect(run([module('a', caller), module('b', callee)]).value).toBe(-2n);
  });
});
