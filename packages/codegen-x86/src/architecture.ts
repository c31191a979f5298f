import { compileError, type DataLayout, type Signature, type SourceRange, sizeOf, Type } from '@callframe/ir';
import type { Mode } from '@callframe/isa-x86';
import { type Convention, Rules } from './conventions/convention.ts';
import { type CallPlan, planCall } from './conventions/plan.ts';

/** What sets one x86 backend apart from another. */
export interface X86Description {
  readonly name: string;
  /** Its pointer type says whether the code is 32-bit or 64-bit. */
  readonly layout: DataLayout;
  /** The default first. Start-up code and the runtime's own routines use the platform's C convention. */
  readonly conventions: readonly Convention[];
  /** At `-O2` it takes the default's place for functions that nothing outside their module can call. */
  readonly privateConvention?: Convention;
  readonly macros: Readonly<Record<string, string>>;
}

/** A description, with what follows from it. */
export class Architecture {
  readonly name: string;
  readonly layout: DataLayout;
  /** The size of a pointer: 4 or 8. */
  readonly word: number;
  readonly mode: Mode;
  private readonly privateRules: Rules | undefined;
  private readonly conventions: readonly Convention[];
  private readonly rules = new Map<Convention, Rules>();
  private readonly plans = new WeakMap<Signature, CallPlan>();
  private readonly privatePlans = new WeakMap<Signature, CallPlan>();

  constructor({ name, layout, conventions, privateConvention }: X86Description) {
    this.name = name;
    this.layout = layout;
    this.word = sizeOf(layout, Type.Ptr);
    this.mode = this.word === 8 ? 64 : 32;
    this.conventions = conventions;
    this.privateRules = privateConvention && new Rules(privateConvention, this.word);
  }

  get hasPrivateConvention(): boolean {
    return this.privateRules !== undefined;
  }

  privatePlan(signature: Signature): CallPlan {
    if (!this.privateRules) return this.plan(signature);
    const plan = this.privatePlans.get(signature) ?? planCall(this.privateRules, this.layout, signature);
    this.privatePlans.set(signature, plan);
    return plan;
  }

  plan(signature: Signature, where?: SourceRange): CallPlan {
    let plan = this.plans.get(signature);
    if (!plan) {
      plan = planCall(this.rulesOf(signature.convention, where), this.layout, signature);
      this.plans.set(signature, plan);
    }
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
