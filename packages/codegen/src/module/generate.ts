// The way from a legalised module to a stream.
import { type FrameDescription, type IrFunction, resultsOf, type Signature } from '@callframe/ir';
import { BinaryStream, type Stream } from '@callframe/object';
import { DebugInfo, type FrameLocation, type Landmarks } from '@callframe/object/dwarf';
import type { CallPlan } from '../calls/plan.ts';
import { splitSignature } from '../calls/wide-integers.ts';
import type { FunctionWriter } from '../emit/function-writer.ts';
import type { FramePlace } from '../frame/contents.ts';
import { describeResult, describeSlots } from '../frame/describe.ts';
import type { Frame } from '../frame/frame.ts';
import { MachineCode, type Register } from '../machine-code.ts';
import type { FunctionInputs, Selection } from '../select/selection.ts';
import { type CompiledFunction, compileFunction } from './compile-function.ts';
import { type PooledConstant, writeConstants, writeData } from './data.ts';
import { Output } from './output.ts';
import type { Unit } from './unit.ts';

/** A target's part in compiling one module. */
export interface CodeGenerator<S extends Selection, Out extends Stream> {
  readonly unit: Unit;
  /** Selects a function's instructions, usually with `selectFunction`. */
  select(inputs: FunctionInputs): S;
  createWriter(compiled: CompiledFunction<S>, output: Output<Out>): FunctionWriter<S, Out>;
  /** An empty stream that encodes instructions. It tells where the code of a listing would lie. */
  createBinaryStream(): Out & BinaryStream;
  /** Writes what follows the module's functions, such as the `routines` that they call. */
  finishCode?(output: Output<Out>): void;
}

/** What is kept of a written function, so that its frame can be described on demand. */
interface WrittenFunction {
  readonly name: string;
  readonly signature: Signature;
  readonly plan: CallPlan;
  readonly frame: Frame;
  readonly landmarks: Landmarks;
}

/**
 * Compiles the functions one at a time. They depend on each other only through the registers that an internal callee is
 * known to change, which is optional. With `sharesStorage`, each result is valid until the next is asked for.
 */
function* compileFunctions<S extends Selection>(
  generator: CodeGenerator<S, Stream>,
  sharesStorage: boolean,
): Generator<CompiledFunction<S>> {
  const calleeClobbers = new Map<string, readonly Register[]>();
  const shared = sharesStorage ? new MachineCode() : undefined;
  for (const [ordinal, fn] of generator.unit.module.functions.entries()) {
    const compiled = compileFunction(
      generator.select({ fn, ordinal, calleeClobbers, code: shared ?? new MachineCode() }),
    );
    if (compiled.clobbers) calleeClobbers.set(fn.name, compiled.clobbers);
    yield compiled;
  }
}

function addDebugInfo(debugInfo: DebugInfo, { selection, frame }: CompiledFunction, landmarks: Landmarks): void {
  const contents = selection.frame;
  const locate = (place: FramePlace | undefined): FrameLocation | undefined =>
    place && { offset: -frame.depthOf(place) };
  debugInfo.addFunction(selection.fn, landmarks, {
    ofParameter: (parameter) => locate(contents.parameterPlaces.get(parameter)),
    ofSlot: (slot) => {
      const location = locate(contents.slotPlaces.get(slot));
      const padding = contents.paddingOf(slot);
      if (!location || padding === 0) return location;
      return { offset: location.offset + padding, alignment: contents.alignmentOf(slot) };
    },
  });
}

/** A function's signature, where a parameter without a name has that of its slot. */
function namedSignature({ signature, slots }: IrFunction): Signature {
  const parameters = signature.parameters.map((parameter, index) =>
    parameter.name ? parameter : { ...parameter, name: slots.find((slot) => slot.parameter === index)?.name },
  );
  return splitSignature({ ...signature, parameters });
}

function writeModule<S extends Selection, Out extends Stream>(
  generator: CodeGenerator<S, Out>,
  functions: Iterable<CompiledFunction<S>>,
  stream: Out,
): WrittenFunction[] {
  const { unit } = generator;
  const output = new Output(unit, stream);
  const debugInfo = unit.options.debug
    ? new DebugInfo(stream, unit.module, unit.machine, (path) => output.fileNumber(path))
    : undefined;
  const constants = new Map<string, PooledConstant>();
  const written: WrittenFunction[] = [];
  for (const compiled of functions) {
    const { fn, plan } = compiled.selection;
    const landmarks = generator.createWriter(compiled, output).write();
    for (const constant of compiled.selection.constants) constants.set(constant.label, constant);
    if (debugInfo) addDebugInfo(debugInfo, compiled, landmarks);
    if (!unit.options.skipsFrames)
      written.push({ name: fn.name, signature: namedSignature(fn), plan, frame: compiled.frame, landmarks });
  }
  generator.finishCode?.(output);
  writeConstants(stream, constants.values());
  writeData(output);
  debugInfo?.write(unit.options.directory);
  return written;
}

function describeFunction(stream: BinaryStream, written: WrittenFunction): FrameDescription {
  const { name, signature, plan, frame, landmarks } = written;
  const start = stream.offsetOf(landmarks.start);
  const lines = landmarks.lineLabels.map((label, index) => ({
    offset: stream.offsetOf(label) - start,
    position: landmarks.linePositions[index],
  }));
  return {
    function: name,
    symbol: name,
    slots: describeSlots(frame, plan, signature.parameters),
    bases: { [frame.machine.nameOf(frame.base)]: frame.entryDepth - frame.baseDepth },
    variadic: signature.variadicFrom !== undefined,
    result: describeResult(frame.machine, plan, resultsOf(signature)),
    bodyOffset: stream.offsetOf(landmarks.body) - start,
    lines: lines.filter(({ offset }, index) => offset !== lines[index + 1]?.offset),
  };
}

/**
 * Compiles a legalised module into a stream. Gives a function that describes the frames, once the stream is finished.
 * A listing has no offsets, so its compiled functions are kept, and are encoded if their frames are asked for.
 */
export function generateModule<S extends Selection, Out extends Stream>(
  generator: CodeGenerator<S, Out>,
  stream: Out,
): () => FrameDescription[] {
  if (stream instanceof BinaryStream) {
    const written = writeModule(generator, compileFunctions(generator, true), stream);
    return () => written.map((each) => describeFunction(stream, each));
  }
  const functions = [...compileFunctions(generator, false)];
  writeModule(generator, functions, stream);
  return () => {
    const binary = generator.createBinaryStream();
    const written = writeModule(generator, functions, binary);
    binary.finish();
    return written.map((each) => describeFunction(binary, each));
  };
}
