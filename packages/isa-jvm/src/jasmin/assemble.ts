import { ACCESS, type ClassFile, type Field, type Method } from '../class-file/model.ts';
import { parseMethodType } from '../instructions/descriptors.ts';
import type { Constant } from '../instructions/instruction.ts';
import { FIRST_VERSION_WITH_INTERFACE_CODE } from '../verify/effects.ts';
import { withFrames } from '../verify/verify.ts';
import { MethodBody } from './method-body.ts';
import { Tokens } from './tokens.ts';

/** The last version without stack map frames, which Jasmin source does not give. */
const VERSION = 49;

const CONSTANT_KINDS: Readonly<Record<string, Constant['kind']>> = { J: 'long', F: 'float', D: 'double', L: 'string' };

/**
 * Assembles Jasmin source into its classes, without verifying them. Each `.class` or `.interface` starts a new one.
 * Throws a located `CompileError` for bad syntax.
 */
export function assembleJasmin(text: string, file = '<jasmin>'): ClassFile[] {
  const tokens = new Tokens(text, file);
  const classes: ClassFile[] = [];
  tokens.nextLine();
  do classes.push(assembleClass(tokens));
  while (tokens.peek() !== undefined);
  return classes;
}

function readAccess(tokens: Tokens): number {
  let access = 0;
  while (Object.hasOwn(ACCESS, tokens.peek() ?? '')) access |= ACCESS[tokens.word('') as keyof typeof ACCESS];
  return access;
}

function assembleClass(tokens: Tokens): ClassFile {
  let sourceFile: string | undefined;
  for (; tokens.peek() === '.source' || tokens.peek() === '.bytecode'; tokens.nextLine()) {
    const isSource = tokens.word('') === '.source';
    const value = tokens.word(isSource ? 'a file name' : 'a version');
    if (isSource) sourceFile = value;
  }
  if (tokens.peek() === undefined) throw tokens.error("expected '.class'");
  const isInterface = tokens.word("'.class'", (word) => word === '.class' || word === '.interface') === '.interface';
  const access = readAccess(tokens) | (isInterface ? ACCESS.interface | ACCESS.abstract : ACCESS.synchronized);
  const name = tokens.className();
  tokens.nextLine();
  tokens.expect('.super');
  const superName = tokens.className();
  const interfaces: string[] = [];
  const fields: Field[] = [];
  const methods: Method[] = [];
  const declared = new Set<string>();
  const declare = (memberName: string, descriptor: string): void => {
    if (declared.has(`${memberName} ${descriptor}`)) throw tokens.error(`${memberName} is declared twice`);
    declared.add(`${memberName} ${descriptor}`);
  };
  while (tokens.nextLine() && !/^\.(source|bytecode|class|interface)$/.test(tokens.peek() ?? '')) {
    const directive = tokens.word("'.method', '.field' or '.implements'", (word) =>
      /^\.(method|field|implements)$/.test(word),
    );
    if (directive === '.implements') interfaces.push(tokens.className());
    else if (directive === '.field') fields.push(assembleField(tokens, declare));
    else methods.push(assembleMethod(tokens, declare));
  }
  const isRoot = name === 'java/lang/Object';
  const classFile: ClassFile = {
    version: VERSION,
    access,
    name,
    superName: isRoot ? undefined : superName,
    interfaces,
    fields,
    methods,
    sourceFile,
  };
  return methods.some(callsInterfaceCode)
    ? withFrames({ ...classFile, version: FIRST_VERSION_WITH_INTERFACE_CODE })
    : classFile;
}

/** Whether a method has `invokestatic interface` or `invokespecial interface`, which older versions do not allow. */
function callsInterfaceCode({ code }: Method): boolean {
  const instructions = code?.instructions ?? [];
  return instructions.some(
    (each) => each.form === 'member' && each.member.isInterface && each.mnemonic !== 'invokeinterface',
  );
}

type Declare = (name: string, descriptor: string) => void;

function assembleField(tokens: Tokens, declare: Declare): Field {
  const field = { access: readAccess(tokens), name: tokens.word('a name'), descriptor: tokens.fieldDescriptor() };
  declare(field.name, field.descriptor);
  return tokens.accept('=')
    ? { ...field, constant: tokens.constant(CONSTANT_KINDS[field.descriptor[0]] ?? 'int') }
    : field;
}

function assembleMethod(tokens: Tokens, declare: Declare): Method {
  const access = readAccess(tokens);
  const [name, descriptor] = tokens.nameAndDescriptor();
  declare(name, descriptor);
  const opening = tokens.range();
  const argumentSlots = parseMethodType(descriptor).parameterSlots + (access & ACCESS.static ? 0 : 1);
  const code = new MethodBody(tokens, argumentSlots).assemble();
  const needsCode = !(access & (ACCESS.abstract | ACCESS.native));
  if (needsCode !== (code !== undefined)) {
    throw tokens.error(
      needsCode ? 'this method has no instructions' : 'an abstract or native method cannot have instructions',
      opening,
    );
  }
  return { access, name, descriptor, code };
}
