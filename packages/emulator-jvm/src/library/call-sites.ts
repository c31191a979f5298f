/* What javac's `invokedynamic` instructions ask for: string concatenation, a record's methods, and lambdas. */
import { ACCESS, type DynamicSite, type MethodHandle, parseMethodType, slotsOf } from '@callframe/isa-jvm';
import { Method, type Native } from '../classes/method.ts';
import type { RuntimeClass } from '../classes/runtime-class.ts';
import { TEXT_BYTES } from '../heap/graph.ts';
import type { Instance, Reference, Value } from '../heap/objects.ts';
import { type WholeValue, wholeValue } from '../heap/values.ts';
import { nonNull, unsupported } from '../interruptions.ts';
import type { Runtime } from '../runtime.ts';
import { areEqual, hashOf, hashOfScalar } from './equality.ts';
import { lambdaClass } from './lambdas.ts';
import { simpleName } from './language.ts';
import { textOf } from './text/value-text.ts';

type Bootstrap = (runtime: Runtime, owner: RuntimeClass, site: DynamicSite) => Native;

/** In a recipe, these stand for the next argument and the next constant. */
const [ARGUMENT, CONSTANT] = ['\u0001', '\u0002'];

const concatenation: Bootstrap = (runtime, _, site) => {
  const { parameters } = parseMethodType(site.descriptor);
  const [recipe = ARGUMENT.repeat(parameters.length), ...constants] = site.arguments.map((each) =>
    'value' in each ? `${each.value}` : '',
  );
  let [argument, nextSlot] = [0, 0];
  const parts = recipe.split(new RegExp(`([${ARGUMENT}${CONSTANT}])`)).map((part) => {
    if (part !== ARGUMENT) return part === CONSTANT ? (constants.shift() ?? '') : part;
    const [type = 'V', slot] = [parameters[argument++], nextSlot];
    nextSlot += slotsOf(type);
    return (slots: readonly Value[]): string => textOf(runtime, type, wholeValue(type, slots, slot));
  });
  return (slots) => {
    const text = parts.reduce<string>((whole, part) => whole + (typeof part === 'string' ? part : part(slots)), '');
    runtime.heap.reserve(text.length * TEXT_BYTES);
    return runtime.heap.string(text);
  };
};

const recordMethod: Bootstrap = (runtime, owner, site) => {
  const components = site.arguments.slice(2).map((getter) => {
    const { name, descriptor } = (getter as MethodHandle).member;
    const slot = owner.findField(name, descriptor)?.slot ?? 0;
    const read = (record: Value): WholeValue => wholeValue(descriptor, nonNull(record as Instance | null).fields, slot);
    return { name, descriptor, read };
  });
  if (site.name === 'toString') {
    return ([self]) => {
      const shown = components.map(
        ({ name, descriptor, read }) => `${name}=${textOf(runtime, descriptor, read(self))}`,
      );
      return runtime.heap.string(`${simpleName(runtime, owner.name)}[${shown.join(', ')}]`);
    };
  }
  if (site.name === 'hashCode') {
    return ([self]) =>
      components.reduce((hash, { descriptor, read }) => {
        const value = read(self);
        return (
          (Math.imul(hash, 31) +
            (typeof value === 'object' ? hashOf(runtime, value) : hashOfScalar(descriptor, value))) |
          0
        );
      }, 0);
  }
  const isSame = (first: WholeValue, second: WholeValue): boolean =>
    typeof first === 'object' ? areEqual(runtime, first, second as Reference) : Object.is(first, second);
  return ([self, other]) =>
    Number((other as Reference)?.type === owner && components.every(({ read }) => isSame(read(self), read(other))));
};

const lambda: Bootstrap = ({ classes, heap }, owner, site) => {
  const type = classes.synthesize(lambdaClass(`${owner.name}$$Lambda$${classes.loaded.length}`, site));
  classes.verify(type);
  return (captured) => {
    const closure = heap.instantiate(type);
    for (const slot of closure.fields.keys()) closure.fields[slot] = captured[slot];
    return closure;
  };
};

const BOOTSTRAPS = new Map<string, Bootstrap>([
  ['java/lang/invoke/StringConcatFactory.makeConcat', concatenation],
  ['java/lang/invoke/StringConcatFactory.makeConcatWithConstants', concatenation],
  ['java/lang/runtime/ObjectMethods.bootstrap', recordMethod],
  ['java/lang/invoke/LambdaMetafactory.metafactory', lambda],
]);

/** The static method that a call site stands for. */
export function linkCallSite(runtime: Runtime, owner: RuntimeClass, site: DynamicSite): Method {
  const name = `${site.bootstrap.member.owner}.${site.bootstrap.member.name}`;
  const bootstrap = BOOTSTRAPS.get(name);
  if (!bootstrap) throw unsupported(`the bootstrap method ${name.replaceAll('/', '.')}`);
  const native = bootstrap(runtime, owner, site);
  return new Method(owner, { access: ACCESS.static, name: site.name, descriptor: site.descriptor, native }, 0);
}
