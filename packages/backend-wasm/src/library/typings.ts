import { arrivesAsString, type FunctionInterface, type ModuleInterface, type Passed } from './interface.ts';

/** A `.d.ts` file with the two types that `instantiate<Exports, Imports>` takes. */
export function printTypings({ exports, imports }: ModuleInterface): string {
  const modules = [...new Set(imports.map(({ module }) => module))].flatMap((module) => [
    `  ${key(module)}: {`,
    ...imports.filter((each) => each.module === module).map((each) => `    ${method(each, typeOut, typeOfPlain)}`),
    '  };',
  ]);
  const exported = exports.map((each) => `  ${method(each, typeIn, typeOut)}`);
  return ['export type Exports = {', ...exported, '};', '', 'export type Imports = {', ...modules, '};', ''].join('\n');
}

function key(name: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(name) && name !== 'new' ? name : JSON.stringify(name);
}

type Speller = (passed: Passed) => string;

/** The words that C allows as a parameter's name and JavaScript does not. */
const RESERVED =
  /^(catch|class|debugger|delete|export|extends|false|finally|function|import|in|instanceof|new|null|super|this|throw|true|try|typeof|var|with)$/;

function method({ name, parameters, results }: FunctionInterface, parameterType: Speller, resultType: Speller): string {
  const list = parameters.map((parameter, index) => {
    const isUsable =
      parameter.name !== undefined && key(parameter.name) === parameter.name && !RESERVED.test(parameter.name);
    return `${isUsable ? parameter.name : `_${index}`}: ${parameterType(parameter)}`;
  });
  const types = results.map(resultType);
  return `${key(name)}(${list.join(', ')}): ${types.length > 1 ? `[${types.join(', ')}]` : (types[0] ?? 'void')};`;
}

function typeOfPlain(passed: Passed): string {
  if (passed.kind === 'boolean') return 'boolean';
  return passed.kind === 'integer' && passed.bits === 64 ? 'bigint' : 'number';
}

/** What JavaScript gets. */
function typeOut(passed: Passed): string {
  return arrivesAsString(passed) ? 'string | null' : typeOfPlain(passed);
}

/** What JavaScript may give. */
function typeIn(passed: Passed): string {
  if (passed.kind === 'struct') return 'ArrayBufferView | number';
  if (passed.kind !== 'pointer') return typeOfPlain(passed) === 'bigint' ? 'bigint | number' : typeOfPlain(passed);
  const isAnyMemory = passed.isText || !passed.array;
  return `${isAnyMemory ? 'string | ArrayBufferView' : passed.array} | number | null`;
}
