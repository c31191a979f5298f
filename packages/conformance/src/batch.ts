// Several cases make one program, which saves most of the cost of building and starting them. The program reports by
// its exit status alone, so a target needs no library and no output to be tested.
import { FunctionBuilder, linkModules, Module, Op, signatureOf, type Type } from '@callframe/ir';
import type { Case } from './case.ts';

/** The status if every case passed. It is not 0, which a program that ran nothing might give too. */
export const ALL_PASSED = 251;

/** A program that runs each case, and exits with the number of the first check that fails. */
export function batchProgram(cases: readonly Case[], int: Type): Module {
  const harness = new Module('conformance');
  const main = new FunctionBuilder(harness, 'main', signatureOf([], int));
  const members = cases.map((each, index) => {
    const name = `conformance_case_${index}`;
    const module = isolate(each.modules(), name);
    harness.import(name, module.signatureOf(name));
    const check = main.call(name, []);
    main.if(check, () => {
      const fits = main.compare(Op.ULt, check, BigInt(ALL_PASSED), int);
      main.return(main.select(fits, main.resize(check, int, 'zero'), main.constant(int, ALL_PASSED - 1)));
    });
    return module;
  });
  main.return(main.constant(int, ALL_PASSED));
  main.finish();
  return linkModules([harness, ...members]);
}

/** Links a case's modules into one whose only public function is their `main`, renamed to `name`. */
function isolate(modules: Module[], name: string): Module {
  const module = linkModules(modules, { isExported: (symbol) => symbol === 'main' });
  const main = module.symbols.get('main');
  if (main?.kind !== 'function') throw new TypeError("a case must define 'main'");
  module.symbols.delete('main');
  main.name = name;
  main.attributes.inline = 'never';
  module.define(main);
  return module;
}
