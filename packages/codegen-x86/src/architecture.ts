import type { CallPlan, Passing, Register, RegisterMachine } from '@callframe/codegen';
import {
  compileError,
  type DataLayout,
  type Parameter,
  resultsOf,
  type Signature,
  type SourceRange,
  sizeOf,
  Type,
} from '@callframe/ir';
import type { Mode } from '@callframe/isa-x86';
import { Bank, bankOf, bankOfType, dwarfNumber, General, nameOf } from './code/registers.ts';
import { type Convention, Rules } from './conventions/convention.ts';
import { planCall } from './conventions/plan.ts';
import { BASELINE, chooseExtensions, type Extensions } from './extensions.ts';

/** What sets one x86 backend apart from another. */
export interface X86Description {
  readonly name: string;
  /** The layout's pointer type says whether the code is 32-bit or 64-bit. */
  readonly layout: DataLayout;
  /** The default first. Start-up code and the runtime's own routines use the platform's C convention. */
  readonly conventions: readonly Convention[];
  /** At `-O2`, this convention replaces the default for functions that nothing outside their module can call. */
  readonly privateConvention?: Convention;
  readonly macros: Readonly<Record<string, string>>;
}

/** What the stack pointer is a multiple of at every call. */
export const STACK_ALIGNMENT = 16;

/** An x86 machine, as the kit sees it. */
export class Architecture implements RegisterMachine<Rules> {
  readonly name: string;
  readonly layout: DataLayout;
  readonly word: number;
  readonly mode: Mode;
  readonly stackPointer = General.Sp;
  readonly framePointer = General.Bp;
  readonly stackAlignment = STACK_ALIGNMENT;
  readonly leafStackAlignment: number;
  readonly pushesArguments = true;
  readonly instructionAlignment = 1;
  readonly codeAlignment = 16;
  readonly arrayAlignment: number | undefined;
  readonly threadLocalModifier = 'dtpoff';
  readonly privatePlan: ((signature: Signature) => CallPlan<Rules>) | undefined;
  private readonly conventions: readonly Convention[];
  private readonly rules = new Map<Convention, Rules>();
  private readonly targets = new Map<string, Architecture>();
  private readonly plans = new WeakMap<Signature, CallPlan<Rules>>();

  constructor(
    private readonly description: X86Description,
    readonly extensions: Extensions,
  ) {
    const { name, layout, conventions, privateConvention } = description;
    this.name = name;
    this.layout = layout;
    this.word = sizeOf(layout, Type.Ptr);
    this.mode = this.word === 8 ? 64 : 32;
    this.leafStackAlignment = this.word;
    // System V x86-64 ABI, 3.1.2. Other compilers use aligned vector moves on such arrays.
    this.arrayAlignment = this.word === 8 ? 16 : undefined;
    this.conventions = conventions;
    if (privateConvention) {
      const rules = new Rules(privateConvention, this.word);
      const plans = new WeakMap<Signature, CallPlan<Rules>>();
      this.privatePlan = (signature) => plans.get(signature) ?? this.addPlan(plans, rules, signature);
    }
  }

  /** The same machine, for a function that lists its extensions in the attribute `target`. */
  forTarget(target: string, where: SourceRange | undefined): Architecture {
    const known =
      this.targets.get(target) ??
      new Architecture(this.description, chooseExtensions(BASELINE, target.split(','), where));
    this.targets.set(target, known);
    return known;
  }

  describeType(type: Type): { registerClass: Bank; size: number } {
    return { registerClass: bankOfType(type), size: type === Type.F80 ? 16 : sizeOf(this.layout, type) };
  }

  classOf(register: Register): Bank {
    return bankOf(register);
  }

  nameOf(register: Register): string {
    return nameOf(register, this.word);
  }

  dwarfNumberOf(register: Register): number {
    return dwarfNumber(register, this.word);
  }

  savedSizeOf(register: Register): number {
    return bankOf(register) === Bank.General ? this.word : 16;
  }

  plan(signature: Signature, where?: SourceRange): CallPlan<Rules> {
    return (
      this.plans.get(signature) ?? this.addPlan(this.plans, this.rulesOf(signature.convention, where), signature, where)
    );
  }

  private addPlan(
    plans: WeakMap<Signature, CallPlan<Rules>>,
    rules: Rules,
    signature: Signature,
    where?: SourceRange,
  ): CallPlan<Rules> {
    const plan = planCall(rules, this.layout, signature, this.extensions.has('avx'));
    const isWideByAddress = ({ indirect }: Passing, { type }: Parameter): boolean => indirect && type === Type.I128;
    const passesWideByAddress =
      plan.arguments.some((passing, index) => isWideByAddress(passing, signature.parameters[index])) ||
      (plan.result && isWideByAddress(plan.result, resultsOf(signature)[0]));
    if (passesWideByAddress && this.word === 8)
      throw compileError('unsupported-convention', `'${rules.name}' cannot pass or return a 128-bit integer`, where);
    plans.set(signature, plan);
    return plan;
  }

  private rulesOf(name: string | undefined, where: SourceRange | undefined): Rules {
    const convention = this.conventions.find((each) => name === undefined || each.name === name);
    if (!convention) {
      const known = this.conventions.map((each) => each.name).join(', ');
      throw compileError(
        'unknown-convention',
        `${this.name} has no calling convention '${name}'; it has ${known}`,
        where,
      );
    }
    const rules = this.rules.get(convention) ?? new Rules(convention, this.word);
    this.rules.set(convention, rules);
    return rules;
  }
}
