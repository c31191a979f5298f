import { SLOT_BYTES } from '../heap/graph.ts';
import { type Instance, outOfBounds, type Reference } from '../heap/objects.ts';
import { Raise } from '../interruptions.ts';
import type { Runtime } from '../runtime.ts';
import { anInterface, type ClassDefinition, type Definitions, type Methods } from './definition.ts';
import { areEqual } from './equality.ts';
import { textOf } from './text/value-text.ts';

type List = Instance<Reference[]>;
type Cursor = Instance<{ readonly list: List; next: number; readonly size: number }>;

function checked({ state }: List, index: number, size: number = state.length): number {
  if (index >= 0 && index < size) return index;
  throw new Raise('IndexOutOfBoundsException', outOfBounds(index, state.length));
}

/** An iterator over any object whose state is its elements. */
export function newIterator({ heap }: Runtime, list: List): Cursor {
  return heap.make('java/util/ArrayList$Itr', { list, next: 0, size: list.state.length });
}

function listMethods(runtime: Runtime): Methods {
  const { heap } = runtime;
  const indexOf = ({ state }: List, wanted: Reference): number =>
    state.findIndex((each) => areEqual(runtime, wanted, each));
  const insert = (self: List, index: number, element: Reference): boolean => {
    heap.reserve(SLOT_BYTES);
    self.state.splice(checked(self, index, self.state.length + 1), 0, element);
    return true;
  };
  return {
    'int size()': ({ state }: List) => state.length,
    'boolean isEmpty()': ({ state }: List) => state.length === 0,
    'Object get(int)': (self: List, index: number) => self.state[checked(self, index)],
    'Object set(int, Object)': (self: List, index: number, element: Reference) =>
      self.state.splice(checked(self, index), 1, element)[0],
    'boolean add(Object)': (self: List, element: Reference) => insert(self, self.state.length, element),
    'void add(int, Object)': insert,
    'Object remove(int)': (self: List, index: number) => self.state.splice(checked(self, index), 1)[0],
    'void clear()': ({ state }: List) => void state.splice(0),
    'int indexOf(Object)': indexOf,
    'boolean contains(Object)': (self: List, wanted: Reference) => indexOf(self, wanted) >= 0,
    'Object[] toArray()': ({ state }: List) => heap.arrayOf('java/lang/Object', [...state]),
    'Iterator iterator()': (list: List) => newIterator(runtime, list),
  };
}

function nextElement({ state }: Cursor): Reference {
  if (state.list.state.length !== state.size) throw new Raise('java/util/ConcurrentModificationException');
  if (state.next === state.size) throw new Raise('java/util/NoSuchElementException');
  return state.list.state[state.next++];
}

export function collections(runtime: Runtime): Definitions {
  const methods = listMethods(runtime);
  const declarations = Object.keys(methods);
  const start = (self: List): void => {
    self.state = [];
  };
  const arrayList: ClassDefinition = {
    implements: ['List'],
    methods: {
      ...methods,
      'new()': start,
      'new(int)': start,
      'String toString()': ({ state }: List) => `[${state.map((each) => textOf(runtime, 'L', each)).join(', ')}]`,
      // What `Object` has would be wrong for a list. Being abstract, these are named as lacking.
      'boolean equals(Object)': null,
      'int hashCode()': null,
    },
  };
  // It is a list inside, so it lacks every method that would show the order of its elements.
  const hashSet: ClassDefinition = {
    implements: ['Set'],
    methods: {
      ...Object.fromEntries(Object.entries(methods).filter(([name]) => /size|isEmpty|contains|clear/.test(name))),
      'new()': start,
      'boolean add(Object)': ({ state }: List, element: Reference) => {
        if (state.some((each) => areEqual(runtime, element, each))) return false;
        runtime.heap.reserve(SLOT_BYTES);
        return state.push(element) > 0;
      },
      'String toString()': null,
      'boolean equals(Object)': null,
      'int hashCode()': null,
    },
  };
  return {
    'java/lang/Iterable': anInterface(['Iterator iterator()']),
    'java/util/Iterator': anInterface(['boolean hasNext()', 'Object next()']),
    'java/util/Collection': anInterface(
      declarations.filter((each) => !/\(int|indexOf/.test(each)),
      'Iterable',
    ),
    'java/util/List': anInterface(declarations, 'Collection'),
    'java/util/Set': anInterface([], 'Collection'),
    'java/util/HashSet': hashSet,
    'java/util/Map': anInterface(['Set entrySet()', 'Object get(Object)']),
    'java/util/ArrayList': arrayList,
    'java/util/ArrayList$Itr': {
      implements: ['Iterator'],
      methods: {
        'boolean hasNext()': ({ state }: Cursor) => state.next !== state.list.state.length,
        'Object next()': nextElement,
      },
    },
  };
}
