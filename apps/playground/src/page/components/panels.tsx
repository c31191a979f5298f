// The small panels below a target's stack.
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Built } from '../../protocol.ts';
import type { RunView } from '../state.ts';
import { formatAddress, usePage } from './context.ts';
import { Scroller } from './scroller.tsx';

/** Laying out text is slow, so a program that is running shows only this much of the end of its output. */
const BYTES_WHILE_MOVING = 600;
/** For the same reason, all but the last blocks of lines are laid out only once they are scrolled into view. */
const BLOCK = /(?:[^\n]*\n|[^\n]+){1,40}/g;
const BLOCKS_LAID_OUT = 2;

export function Output({ run }: { run?: RunView }): JSX.Element {
  const root = useRef<HTMLElement>(null);
  const text = useMemo(
    () => new TextDecoder().decode(run?.output.bytes.subarray(run.isMoving ? -BYTES_WHILE_MOVING : 0)),
    [run?.output, run?.isMoving],
  );
  const blocks = useMemo(() => text.match(BLOCK) ?? [], [text]);
  const backtrace = run?.isMoving ? undefined : run?.details?.fault?.backtrace;
  useLayoutEffect(() => root.current?.scrollTo({ top: root.current.scrollHeight }), [text, run?.unread, backtrace]);
  return (
    <Scroller label="Output" class="output" element={root}>
      {run && run.output.start > 0 && <div class="faint">… {run.output.start.toLocaleString('en')} earlier bytes</div>}
      {blocks.slice(0, -BLOCKS_LAID_OUT).map((block, index) => (
        <div key={index} class="earlier">
          {block}
        </div>
      ))}
      {blocks.slice(-BLOCKS_LAID_OUT).join('')}
      {run?.unread && (
        <i class="faint" title="Typed, but not read yet">
          {run.unread}
        </i>
      )}
      {backtrace && <div class="error">{backtrace}</div>}
    </Scroller>
  );
}

/** Float and vector registers are shown only while they hold something. */
export function Registers({ run }: { run?: RunView }): JSX.Element {
  const shown = run?.details?.registers.filter(({ bits, value }) => bits <= 64 || value !== 0n) ?? [];
  const before = new Map(run?.before?.registers.map(({ name, value }) => [name, value]));
  return (
    <Scroller label="Registers" class="pairs">
      {shown.map(({ name, bits, value }) => (
        <div key={name} class={(before.get(name) ?? value) === value ? '' : 'changed'}>
          <b>{name}</b>{' '}
          <span class="value">{bits <= 16 || value < 4096n ? `${value}` : `0x${value.toString(16)}`}</span>
        </div>
      ))}
    </Scroller>
  );
}

/** Raw memory from any address: words in decimal, and bytes in hexadecimal and as text. */
export function Memory({ build: { target, unitBits }, run }: { build: Built; run?: RunView }): JSX.Element {
  const { state, engine } = usePage();
  const { memory = { address: 0, units: [] }, regions = [] } = run?.details ?? {};
  const old = run?.before?.memory;
  const width = unitBits === 8 ? 4 : 1;
  const goTo = (address: number): void => {
    if (Number.isSafeInteger(address) && address >= 0)
      engine.lookAt({ addresses: { ...state.interest.addresses, [target]: address } });
  };
  const cell = (offset: number): JSX.Element => {
    const address = memory.address + offset;
    const units = memory.units.slice(offset, offset + width);
    const isChanged = old && units.some((unit, index) => (old.units[address + index - old.address] ?? unit) !== unit);
    return (
      <div key={address} class={isChanged ? 'changed' : ''}>
        <span class="faint">{unitBits === 8 ? address.toString(16) : `RAM[${address}]`}</span>{' '}
        <span class="value">
          {unitBits === 8 ? formatBytes(units) : `${BigInt.asIntN(unitBits, BigInt(units[0]))}`}
        </span>
      </div>
    );
  };
  const start = formatAddress(memory.address, unitBits);
  const region = regions.find(({ address, size }) => memory.address >= address && memory.address < address + size);
  return (
    <Scroller label="Memory" class={unitBits === 8 ? 'pairs bytes' : 'pairs'}>
      <div class="controls">
        <select
          aria-label="Region"
          value={region?.address ?? ''}
          onChange={({ currentTarget }) => goTo(Number(currentTarget.value))}
        >
          {regions.map(({ name, address }) => (
            <option key={address} value={address}>
              {name}
            </option>
          ))}
        </select>
        <input
          key={start}
          aria-label="Address"
          defaultValue={start}
          onChange={({ currentTarget }) => goTo(Number(currentTarget.value))}
        />
      </div>
      {memory.units.length === 0 && <div class="faint">unmapped</div>}
      {Array.from({ length: Math.ceil(memory.units.length / width) }, (_, index) => cell(index * width))}
    </Scroller>
  );
}

function formatBytes(bytes: readonly number[]): string {
  const text = String.fromCharCode(...bytes).replace(/[^!-~]/g, '·');
  return `${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join(' ')} ${text}`;
}
