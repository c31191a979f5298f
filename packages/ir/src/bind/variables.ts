import { changeSlots } from '../build/edits.ts';
import type { Slot } from '../model/details.ts';
import type { IrFunction } from '../model/function.ts';
import type { DataLayout } from '../model/layout.ts';
import { placementOf, sizeOf } from '../model/layout.ts';
import type { SourceMember, SourceType, VariableDeclaration, VariableType } from '../model/source.ts';
import type { DataType, StructType } from '../model/types.ts';
import { isFloat, isPointer, Type, typeName } from '../model/types.ts';

/** A bound slot keeps its `declaration`, since that is what IR text holds. */
export function lacksSource(slot: Slot): slot is Slot & { readonly declaration: VariableDeclaration } {
  return slot.declaration !== undefined && !slot.source;
}

/** Gives each declared variable of a function the `source` that debuggers and `frames` read. */
export function bindVariables(fn: IrFunction, layout: DataLayout, known: Map<VariableType, SourceType>): void {
  if (!fn.slots.some(lacksSource)) return;
  const owner = fn.source ?? { name: fn.name, position: fn.origin };
  fn.source = owner;
  changeSlots(fn, (slot) => {
    if (!lacksSource(slot)) return slot;
    const { type, position = fn.origin, scope } = slot.declaration;
    return {
      ...slot,
      source: { name: slot.name ?? '', type: sourceTypeOf(layout, type, known), position, scope, owner },
    };
  });
}

/** The memory that a variable of this type takes. */
export function storageOf(type: VariableType): DataType {
  if (typeof type === 'number') return type;
  switch (type.kind) {
    case 'basic':
      return type.type;
    case 'pointer':
      return Type.Ptr;
    case 'array':
      return { kind: 'array', element: storageOf(type.of), length: type.length };
    case 'record':
      return { kind: 'struct', name: type.name, fields: type.fields.map((field) => storageOf(field.type)) };
  }
}

function sourceTypeOf(layout: DataLayout, type: VariableType, known: Map<VariableType, SourceType>): SourceType {
  const convert = (inner: VariableType): SourceType => known.get(inner) ?? sourceTypeOf(layout, inner, known);
  if (known.has(type)) return convert(type);
  if (typeof type === 'number') {
    if (isPointer(type)) return { kind: 'pointer' };
    return {
      kind: 'basic',
      name: typeName(type),
      size: sizeOf(layout, type),
      encoding: isFloat(type) ? 'float' : 'signed',
    };
  }
  switch (type.kind) {
    case 'basic': {
      const encoding = type.encoding === 'character' ? 'unsigned-char' : type.encoding;
      return { kind: 'basic', name: type.name, size: sizeOf(layout, type.type), encoding };
    }
    case 'pointer':
      return { kind: 'pointer', of: convert(type.of) };
    case 'array':
      return { kind: 'array', of: convert(type.of), length: type.length };
    case 'record': {
      const { offsets, size } = placementOf(layout, storageOf(type) as StructType);
      const members: SourceMember[] = [];
      // The record is known before its fields are converted, since one of them may point to it.
      known.set(type, { kind: 'struct', name: type.name, size, members });
      for (const [index, field] of type.fields.entries())
        members.push({ name: field.name, type: convert(field.type), offset: offsets[index] });
      return convert(type);
    }
  }
}
