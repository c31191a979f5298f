/** Expressions. Operands are evaluated from left to right, except that an assignment finds its target last. */

import { bitsOf, NO_VALUE, Op, Type, type Value } from '@callframe/ir';
import type { Entity, Expression, Offset, Operation, Update } from '../check/tree.ts';
import { type BitField, hasVariableSize, isAggregate, isAtomic, isVolatile } from '../types/types.ts';
import { binaryOperation, converted, narrowed, overflowFlags, unaryOperation } from './arithmetic.ts';
import { updateAtomic } from './atomics.ts';
import { call, variadicArgument } from './calls.ts';
import { conditionalValue, logicalValue } from './conditions.ts';
import type { FunctionWriter } from './function-writer.ts';
import { initialize } from './initializers.ts';
import { copyOf, read, write } from './memory.ts';
import { statementExpression } from './statements.ts';
import { builtVector, isPrivateLane, readLane, writeLane } from './vectors.ts';
import { packOf, sizeOfObject } from './wrappers.ts';

/** Gives the value of a scalar or a vector, an aggregate's address, or nothing for `void`. */
export function evaluate(writer: FunctionWriter, node: Expression): Value {
  switch (node.kind) {
    case 'constant':
      return constant(writer, node.type.ir, node.value);
    case 'entity':
    case 'dereference':
    case 'string':
      return read(writer, addressOf(writer, node), node.type, undefined);
    case 'member':
      if (isPrivateLane(node)) return readLane(writer, node);
      return read(writer, addressOf(writer, node), node.type, bitFieldOf(node));
    case 'compound-literal':
      return (
        builtVector(writer, node.position, node.type, node.initializer) ??
        read(writer, addressOf(writer, node), node.type, undefined)
      );
    case 'address':
      return addressOf(writer, node.operand);
    case 'convert':
      if (node.type.kind === 'void') return discard(writer, node.operand);
      return converted(writer, evaluate(writer, node.operand), node.operand.type, node.type);
    case 'binary':
      return binaryOperation(writer, node, evaluate(writer, node.left), evaluate(writer, node.right));
    case 'unary':
      return unaryOperation(writer, node.operator, node.type, evaluate(writer, node.operand));
    case 'offset':
      return offset(writer, node);
    case 'call':
      return call(writer, node);
    case 'assignment':
      return asStored(writer, node.target, assign(writer, node.target, evaluate(writer, node.value)));
    case 'update':
      return update(writer, node, true);
    case 'previous':
      return writer.previous;
    case 'logical':
      return logicalValue(writer, node);
    case 'conditional':
      return conditionalValue(writer, node, true);
    case 'sequence':
      return evaluate(writer, lastOperand(writer, node.operands));
    case 'shared': {
      const value = writer.sharedValues.get(node) ?? evaluate(writer, node.operand);
      writer.sharedValues.set(node, value);
      return value;
    }
    case 'operation':
      return operation(writer, node);
    case 'va-arg':
      return variadicArgument(writer, node.list, node.type);
    case 'statements':
      return statementExpression(writer, node.block, node.value);
    case 'length':
      return writer.load(node.type.ir, writer.hiddenSlot(node.length, node.type.ir));
    case 'set-length': {
      const length = evaluate(writer, node.value);
      writer.store(writer.hiddenSlot(node.length, node.type.ir), length);
      return length;
    }
    case 'object-size':
      return writer.size(sizeOfObject(writer, node.pointer, node.mode));
    case 'argument-count':
      return writer.fn.constant(node.type.ir, packOf(writer, node).length);
    case 'argument-pack':
      writer.owner.unit.reporter.error(
        node.position,
        'invalid-builtin',
        "this can only be the last argument for a '...'",
      );
      return writer.fn.constant(node.type.ir, 0);
    case 'invalid':
      throw new TypeError('a function with errors cannot be lowered');
  }
}

/** Evaluates an expression for its effects alone. */
export function discard(writer: FunctionWriter, node: Expression): Value {
  switch (node.kind) {
    case 'assignment':
      assign(writer, node.target, evaluate(writer, node.value));
      break;
    case 'update':
      update(writer, node, false);
      break;
    case 'sequence':
      return discard(writer, lastOperand(writer, node.operands));
    case 'convert':
      // A conversion of a float may raise an exception that the program tests for.
      if (writer.definition.hasStrictFloats && node.type.kind !== 'void') evaluate(writer, node);
      else discard(writer, node.operand);
      break;
    case 'conditional':
      conditionalValue(writer, node, false);
      break;
    case 'entity':
    case 'member':
    case 'dereference':
      if (isVolatile(node.type) || isAtomic(node.type)) evaluate(writer, node);
      else if (node.kind !== 'entity') discard(writer, node.kind === 'member' ? node.base : node.operand);
      break;
    default:
      evaluate(writer, node);
  }
  return NO_VALUE;
}

/** Evaluates every operand but the last, and gives the last. */
export function lastOperand(writer: FunctionWriter, operands: readonly Expression[]): Expression {
  for (let index = 0; index < operands.length - 1; index++) discard(writer, operands[index]);
  return operands[operands.length - 1];
}

function constant({ fn, owner }: FunctionWriter, type: Type, value: bigint): Value {
  const number = Number(value);
  if (type === Type.Ptr && number !== 0) return fn.constant(type, BigInt.asIntN(bitsOf(owner.types.size.ir), value));
  return fn.constant(type, (number | 0) === number ? number : value);
}

function bitFieldOf(node: Expression): BitField | undefined {
  return node.kind === 'member' ? node.field.bitField : undefined;
}

/** Where an lvalue or an aggregate is; for a bit-field, where its record is. */
export function addressOf(writer: FunctionWriter, node: Expression): Value {
  switch (node.kind) {
    case 'entity':
      return addressOfEntity(writer, node.entity);
    case 'member':
      return writer.moved(addressOf(writer, node.base), node.field.offset);
    case 'dereference':
      return evaluate(writer, node.operand);
    case 'string':
      return writer.fn.symbol(writer.owner.symbolOf(node.text));
    case 'compound-literal': {
      const address = addressOfEntity(writer, node.entity);
      initialize(writer, node.entity, address, node.initializer, false);
      return address;
    }
    default: {
      const value = evaluate(writer, node);
      return node.type.kind === 'vector' && !isAggregate(node.type) ? copyOf(writer, value, node.type) : value;
    }
  }
}

export function addressOfEntity(writer: FunctionWriter, entity: Entity): Value {
  if (entity.isStatic) {
    if (entity.traits.isInline) writer.owner.escaped.add(entity);
    return writer.fn.symbol(writer.owner.symbolOf(entity));
  }
  if (hasVariableSize(entity.type))
    return writer.load(Type.Ptr, writer.addresses.get(entity) ?? pointerSlot(writer, entity));
  return writer.addresses.get(entity) ?? writer.slotFor(entity);
}

/** The slot that holds the address of an array of variable length. */
export function pointerSlot(writer: FunctionWriter, entity: Entity): Value {
  const slot = writer.fn.addSlot({ type: Type.Ptr, name: entity.name, source: writer.declarationOf(entity) });
  writer.addresses.set(entity, slot);
  return slot;
}

function offset(writer: FunctionWriter, { base, index, stride }: Offset): Value {
  const address = evaluate(writer, base);
  const count = evaluate(writer, index);
  return writer.offset(
    address,
    writer.binary(Op.Mul, count, evaluate(writer, stride), overflowFlags(writer, index.type)),
  );
}

/** Gives the scalar, or the address of the aggregate's new copy. */
export function assign(writer: FunctionWriter, target: Expression, value: Value): Value {
  if (isPrivateLane(target)) return writeLane(writer, target, value);
  const address = addressOf(writer, target);
  write(writer, address, target.type, bitFieldOf(target), value);
  return isAggregate(target.type) && !isAtomic(target.type) ? address : value;
}

/** The value of an assignment expression, which a bit-field truncates to its width. */
function asStored(writer: FunctionWriter, target: Expression, value: Value): Value {
  const { type } = target;
  const bitField = bitFieldOf(target);
  return bitField && type.kind === 'integer' ? narrowed(writer, value, bitField.width, type.isSigned) : value;
}

function update(writer: FunctionWriter, { target, operand, value, isPostfix }: Update, isWanted: boolean): Value {
  if (operand) evaluate(writer, operand);
  if (isPrivateLane(target)) {
    const previous = readLane(writer, target);
    writer.previous = previous;
    const result = writeLane(writer, target, evaluate(writer, value));
    return isPostfix ? previous : result;
  }
  const address = addressOf(writer, target);
  if (isAtomic(target.type) && !bitFieldOf(target)) {
    const updated = updateAtomic(writer, address, target.type, (old) => {
      writer.previous = old;
      return evaluate(writer, value);
    });
    return isPostfix ? updated.previous : updated.result;
  }
  const current = read(writer, address, target.type, bitFieldOf(target));
  const previous = isPostfix && isAggregate(target.type) ? copyOf(writer, current, target.type) : current;
  writer.previous = previous;
  const result = evaluate(writer, value);
  write(writer, address, target.type, bitFieldOf(target), result);
  return isPostfix || !isWanted ? previous : asStored(writer, target, result);
}

function operation(writer: FunctionWriter, { op, type, args, position, detail, lanes }: Operation): Value {
  const values = args.map((argument) => evaluate(writer, argument));
  writer.locate(position);
  if (type.kind === 'vector') return writer.vectorOperation(op, type.ir, values, lanes);
  if (op === Op.SetJump) return writer.setJump(values[0], type.ir);
  if (op === Op.FSqrt) return writer.pinned(writer.unary(op, writer.pinned(values[0])));
  if (op === Op.Alloca) writer.allocatesOnStack = true;
  return writer.emit(op, type.ir, values, op === Op.Trap ? 'abort' : detail);
}
