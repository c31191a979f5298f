/*
 * Hack's memory map on a target with bytes and streams.
 *
 * Each read of the keyboard takes one byte of standard input: a key's code, 0 for none, or 255 to halt. After the end
 * of the input no key is down. Standard output is a series of PBM pictures of the screen, each with a comment that
 * says why it was taken:
 *
 *   P4
 *   # wait  00050
 *   512 256
 */

import { FunctionBuilder, type Module, Op, signatureOf, Type, type Value } from '@callframe/ir';
import { Address } from '@callframe/isa-hack';
import type { Computer } from './computer.ts';

type Reason = 'draw' | 'wait' | 'halt' | 'error' | 'load' | 'store';

const { I8, I16, I32, Ptr } = Type;
const HEADER = 'P4\n# ????? ?????\n512 256\n';
const [REASON_AT, NUMBER_AT, FIELD_WIDTH] = [5, 11, 5];
const SCREEN_WORDS = Address.keyboard - Address.screen;
const PICTURE_SIZE = HEADER.length + 2 * SCREEN_WORDS;
/** The global that stands for Hack's RAM. */
export const RAM = '__hack_ram';
const HALT_KEY = 255n;

export class SimulatedComputer implements Computer {
  readonly turnsPerMillisecond = 0;

  constructor(private readonly module: Module) {
    const array = (name: string, element: Type, length: number, text = ''): void => {
      const values = Array.from(text, (character) => BigInt(character.charCodeAt(0)));
      const initializer = text ? ({ kind: 'scalars', values } as const) : undefined;
      module.define({
        kind: 'global',
        name,
        linkage: 'internal',
        type: { kind: 'array', element, length },
        initializer,
      });
    };
    array(RAM, I16, Address.keyboard);
    array('__hack_picture', I8, PICTURE_SIZE, HEADER);
    // How many stores the screen has had since its last picture.
    array('__hack_changes', I16, 1);
    // Whether `Sys.error` was called, and its code.
    array('__hack_failed', I16, 1);
    array('__hack_error', I16, 1);
    array('__hack_key', I8, 1);
    module.import('__system_read', signatureOf([I32, Ptr, I32], I32));
    module.import('__system_write', signatureOf([I32, Ptr, I32], I32));
    module.import('__system_exit', signatureOf([I32]));
    this.defineShow();
    this.defineHalt();
    this.defineLoad();
    this.defineStore();
  }

  load(code: FunctionBuilder, base: Value, offset: Value): Value {
    return code.call('__hack_load', [code.binary(Op.Add, base, offset)]);
  }

  store(code: FunctionBuilder, base: Value, offset: Value, value: Value): void {
    code.call('__hack_store', [code.binary(Op.Add, base, offset), value]);
  }

  announce(code: FunctionBuilder, event: 'wait' | 'error' | 'halt', argument: Value): void {
    if (event === 'halt') code.call('__hack_halt', []);
    else if (event === 'wait') code.if(code.compare(Op.SGt, argument, 0n), () => show(code, 'wait', argument));
    else {
      code.store(code.fn.symbol('__hack_failed'), code.constant(I16, 1));
      code.store(code.fn.symbol('__hack_error'), argument);
    }
  }

  hang(code: FunctionBuilder): void {
    code.call('__hack_halt', []);
    code.unreachable();
  }

  private define(
    name: string,
    parameters: readonly Type[],
    result: Type,
    inline: 'always' | 'never',
    write: (code: FunctionBuilder, ...parameters: Value[]) => void,
  ): void {
    const code = new FunctionBuilder(this.module, name, signatureOf(parameters, result), 'internal');
    code.fn.attributes.inline = inline;
    write(code, ...code.parameters);
    code.finish();
  }

  private defineShow(): void {
    this.define('__hack_show', [Ptr, I16], Type.Void, 'never', (code, reason, number) => {
      const picture = code.fn.symbol('__hack_picture');
      code.copy(code.offset(picture, BigInt(REASON_AT)), reason, BigInt(FIELD_WIDTH));
      let rest = code.resize(number, I32, 'zero');
      for (let place = FIELD_WIDTH - 1; place >= 0; place--) {
        const digit = code.binary(Op.Add, code.binary(Op.URem, rest, 10n), 48n);
        code.store(code.offset(picture, BigInt(NUMBER_AT + place)), code.resize(digit, I8, 'zero'));
        rest = code.binary(Op.UDiv, rest, 10n);
      }
      code.store(code.fn.symbol('__hack_changes'), code.constant(I16, 0));
      const done = code.variable(code.constant(I32, 0));
      const left = (): Value => code.binary(Op.Sub, code.constant(I32, PICTURE_SIZE), done.get());
      code.while(left, () => {
        const count = code.call('__system_write', [code.constant(I32, 1), code.offset(picture, done.get()), left()]);
        code.if(code.compare(Op.SLe, count, 0n), () => code.call('__system_exit', [code.constant(I32, 1)]));
        done.set(code.binary(Op.Add, done.get(), count));
      });
    });
  }

  private defineHalt(): void {
    this.define('__hack_halt', [], Type.Void, 'never', (code) => {
      code.if(code.load(I16, code.fn.symbol('__hack_failed')), () => {
        show(code, 'error', code.load(I16, code.fn.symbol('__hack_error')));
        code.trap();
      });
      show(code, 'halt');
      code.call('__system_exit', [code.constant(I32, 0)]);
    });
  }

  private defineLoad(): void {
    this.define('__hack_load_device', [I16], I16, 'never', (code, address) => {
      // Some programs read through null and ignore the result. On Hack that reads one of the VM's own words, so it is
      // no fault.
      code.if(isWithin(code, address, 0, Address.stack), () => code.return(code.constant(I16, 0)));
      refuseAllBut(code, isWithin(code, address, Address.keyboard, Address.keyboard + 1), 'load', address);
      code.if(code.load(I16, code.fn.symbol('__hack_changes')), () => show(code, 'draw'));
      const buffer = code.fn.symbol('__hack_key');
      code.store(buffer, code.constant(I8, 0));
      code.call('__system_read', [code.constant(I32, 0), buffer, code.constant(I32, 1)]);
      const key = code.resize(code.load(I8, buffer), I16, 'zero');
      code.if(code.compare(Op.Eq, key, HALT_KEY), () => code.call('__hack_halt', []));
      code.return(key);
    });
    this.define('__hack_load', [I16], I16, 'always', (code, address) => {
      const isMemory = isWithin(code, address, Address.stack, Address.keyboard);
      code.if(isMemory, () => code.return(code.load(I16, wordOfRam(code, address))));
      code.return(code.call('__hack_load_device', [address]));
    });
  }

  private defineStore(): void {
    this.define('__hack_store_device', [I16, I16], Type.Void, 'never', (code, address, value) => {
      code.if(code.compare(Op.Eq, address, BigInt(Address.keyboard)), () => code.return());
      refuseAllBut(code, isWithin(code, address, Address.screen, Address.keyboard), 'store', address);
      code.store(wordOfRam(code, address), value);
      const index = code.resize(code.binary(Op.Sub, address, BigInt(Address.screen)), I32, 'zero');
      const bytes = code.element(I16, code.offset(code.fn.symbol('__hack_picture'), BigInt(HEADER.length)), index);
      const mirrored = mirrorBytes(code, code.resize(value, I32, 'zero'));
      code.store(bytes, code.resize(mirrored, I8, 'zero'));
      code.store(code.offset(bytes, 1n), code.resize(code.binary(Op.LShr, mirrored, 8n), I8, 'zero'));
      const changes = code.binary(Op.Add, code.load(I16, code.fn.symbol('__hack_changes')), 1n);
      code.store(code.fn.symbol('__hack_changes'), changes);
      code.if(code.compare(Op.SLt, changes, 0n), () => show(code, 'draw'));
    });
    this.define('__hack_store', [I16, I16], Type.Void, 'always', (code, address, value) => {
      code.if(
        isWithin(code, address, Address.stack, Address.screen),
        () => code.store(wordOfRam(code, address), value),
        () => code.call('__hack_store_device', [address, value]),
      );
    });
  }
}

function show(code: FunctionBuilder, reason: Reason, number: Value = code.constant(I16, 0)): void {
  code.call('__hack_show', [code.string(reason.padEnd(FIELD_WIDTH)), number]);
}

function refuseAllBut(code: FunctionBuilder, isValid: Value, reason: Reason, address: Value): void {
  code.if(code.compare(Op.Eq, isValid, 0n), () => {
    show(code, reason, address);
    code.trap();
  });
}

function isWithin(code: FunctionBuilder, address: Value, start: number, end: number): Value {
  return code.compare(
    Op.ULt,
    code.binary(Op.Sub, code.resize(address, I32, 'zero'), BigInt(start)),
    BigInt(end - start),
  );
}

function wordOfRam(code: FunctionBuilder, address: Value): Value {
  return code.element(I16, code.fn.symbol(RAM), code.resize(address, I32, 'zero'));
}

/** PBM has the leftmost pixel in a byte's highest bit, and Hack in its lowest. */
function mirrorBytes(code: FunctionBuilder, word: Value): Value {
  const swap = (bits: Value, mask: bigint, distance: bigint): Value => {
    const up = code.binary(Op.Shl, code.binary(Op.And, bits, mask), distance);
    return code.binary(Op.Or, up, code.binary(Op.And, code.binary(Op.LShr, bits, distance), mask));
  };
  return swap(swap(swap(word, 0x5555n, 1n), 0x3333n, 2n), 0x0f0fn, 4n);
}
