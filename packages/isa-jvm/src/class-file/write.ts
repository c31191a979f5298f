import { entryLocals } from '../verify/slot-types.ts';
import { ByteWriter } from './bytes.ts';
import { PoolWriter } from './constant-pool.ts';
import { about } from './context.ts';
import { encodeInstructions } from './encode.ts';
import type { ClassFile, Code, Field, Method } from './model.ts';
import { MAGIC } from './read.ts';
import { writeStackMap } from './stack-map.ts';

/** A class file's bytes, and where its instructions came to lie. */
export interface EncodedClass {
  readonly bytes: Uint8Array;
  /** For each method with code: its instructions' byte offsets, and then its length. */
  readonly offsets: ReadonlyMap<Method, readonly number[]>;
}

/** Encodes a class as it stands, without verifying it. Throws a `CompileError` if it exceeds the format's limits. */
export function writeClass(classFile: ClassFile): EncodedClass {
  return new ClassWriter(classFile).write();
}

/** By name, a function that writes the attribute's content, or a falsy value if the attribute is absent. */
type Attributes = Readonly<Record<string, (() => void) | false | undefined>>;

class ClassWriter {
  private readonly pool = new PoolWriter();
  private readonly output = new ByteWriter();
  private readonly offsets = new Map<Method, readonly number[]>();

  constructor(private readonly classFile: ClassFile) {}

  write(): EncodedClass {
    const { pool, output } = this;
    const { version, access, name, superName, interfaces, fields, methods, sourceFile } = this.classFile;
    output
      .short(access)
      .short(pool.className(name))
      .short(superName ? pool.className(superName) : 0);
    output.list(interfaces, (each) => output.short(pool.className(each)));
    output.list(fields, (field) => this.writeField(field));
    output.list(methods, (method) =>
      about(`${name}.${method.name}${method.descriptor}`, () => this.writeMethod(method)),
    );
    this.writeAttributes({
      SourceFile: sourceFile !== undefined && (() => output.short(pool.text(sourceFile))),
      BootstrapMethods:
        pool.bootstrapMethods.length > 0 &&
        (() =>
          output.list(pool.bootstrapMethods, ([handle, ...rest]) =>
            output.short(handle).list(rest, (each) => output.short(each)),
          )),
    });
    const whole = new ByteWriter().int(MAGIC).int(version);
    pool.writeTo(whole);
    return { bytes: whole.bytes(output.finish()).finish(), offsets: this.offsets };
  }

  private writeAttributes(attributes: Attributes): void {
    const present = Object.entries(attributes).filter(([, write]) => write);
    this.output.list(present, ([name, write]) => write && this.output.short(this.pool.text(name)).measured(write));
  }

  private writeField({ access, name, descriptor, constant }: Field): void {
    const { pool, output } = this;
    output.short(access).short(pool.text(name)).short(pool.text(descriptor));
    this.writeAttributes({ ConstantValue: constant && (() => output.short(pool.constant(constant))) });
  }

  private writeMethod(method: Method): void {
    const { access, name, descriptor, code } = method;
    this.output.short(access).short(this.pool.text(name)).short(this.pool.text(descriptor));
    this.writeAttributes({ Code: code && (() => this.writeCode(method, code)) });
  }

  private writeCode(
    method: Method,
    { maxStack, maxLocals, instructions, handlers, lines, variables, frames }: Code,
  ): void {
    const { pool, output } = this;
    const offsets = encodeInstructions(instructions, pool, output.short(maxStack).short(maxLocals));
    this.offsets.set(method, offsets);
    output.list(handlers, ({ start, end, handler, catchType }) => {
      output.short(offsets[start]).short(offsets[end]).short(offsets[handler]);
      output.short(catchType ? pool.className(catchType) : 0);
    });
    const writeVariable = ({ start, end, name, descriptor, slot }: Code['variables'][number]): void => {
      output.short(offsets[start]).short(offsets[end] - offsets[start]);
      output.short(pool.text(name)).short(pool.text(descriptor)).short(slot);
    };
    this.writeAttributes({
      StackMapTable:
        frames.length > 0 &&
        (() => writeStackMap(frames, entryLocals(this.classFile.name, method), offsets, pool, output)),
      LineNumberTable:
        lines.length > 0 && (() => output.list(lines, ({ start, line }) => output.short(offsets[start]).short(line))),
      LocalVariableTable: variables.length > 0 && (() => output.list(variables, writeVariable)),
    });
  }
}
