import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Details } from '../../protocol.ts';
import { formatAddress, usePage } from './context.ts';
import { Scroller, useSize } from './scroller.tsx';
import { groupsOf, type Row, rowAt } from './stack-rows.ts';

/** An arrow leaves and meets a row at the middle of its first line. */
const HALF_LINE = 9;
const WIDEST_ARROW = 20;

interface Props {
  readonly details?: Details;
  readonly before?: Details;
  readonly unitBits: number;
}

/** The globals, the frames from the outermost in, and the heap, with an arrow from each pointer to what it points at. */
export function Stack({ details, before, unitBits }: Props): JSX.Element {
  const root = useRef<HTMLElement>(null);
  const { width, height } = useSize(root);
  const [arrows, setArrows] = useState<string[]>([]);
  const groups = useMemo(() => (details ? groupsOf(details, unitBits, before) : []), [details, before]);
  const earlier = useMemo(
    () =>
      before && new Map(groupsOf(before, unitBits).flatMap(({ rows }) => rows.map(({ key, value }) => [key, value]))),
    [before],
  );
  const isChanged = ({ key, value, depth }: Row): boolean =>
    earlier !== undefined && (earlier.has(key) ? earlier.get(key) !== value : depth === 0);

  useLayoutEffect(() => {
    const rows = groups.flatMap((group) => group.rows);
    const tops = [...(root.current?.querySelectorAll<HTMLElement>('.slot') ?? [])].map(
      ({ offsetTop }) => offsetTop + HALF_LINE,
    );
    const ends = rows.map(({ pointsTo }) => (pointsTo ? rowAt(rows, pointsTo) : -1));
    setArrows(ends.flatMap((to, from) => (to < 0 || to === from ? [] : arrow(tops[from], tops[to]))));
  }, [groups, width]);

  // After a move, but not when a value is expanded, the innermost call comes into view.
  useLayoutEffect(() => {
    const call = root.current?.querySelector<HTMLElement>('.innermost');
    if (!call || !root.current) return;
    const lowest = call.offsetTop + call.offsetHeight - root.current.clientHeight;
    root.current.scrollTop = Math.max(Math.min(root.current.scrollTop, call.offsetTop), lowest);
  }, [before, details === undefined, height]);

  return (
    <Scroller label="Stack" class="stack" element={root}>
      {groups.map(({ heading, rows, isInnermost, wasFolded }) => (
        <div key={heading.key} class={isInnermost ? 'innermost' : ''}>
          <div class="frame">
            {heading.title} <small>{heading.note}</small>
          </div>
          {rows.map((row, index) => (
            <Slot key={index} row={row} isChanged={!wasFolded && isChanged(row)} unitBits={unitBits} />
          ))}
        </div>
      ))}
      <svg aria-hidden="true">
        {arrows.map((path, index) => (
          <path key={index} d={path} />
        ))}
      </svg>
    </Scroller>
  );
}

function arrow(start: number, end: number): string {
  const bulge = Math.min(9 + Math.abs(end - start) / 16, WIDEST_ARROW);
  return `M0 ${start}C${bulge} ${start} ${bulge} ${end} 1 ${end}m5 -3l-5 3l5 3`;
}

function Slot({ row, isChanged, unitBits }: { row: Row; isChanged: boolean; unitBits: number }): JSX.Element {
  const { state, engine } = usePage();
  const { role, depth, place, name, value, hint, warning, address, registers = [], path } = row;
  const { open } = state.interest;
  const isOpen = path !== undefined && open.includes(path);
  const toggle = (toggled: string): void =>
    engine.lookAt({ open: isOpen ? open.filter((each) => each !== toggled) : [...open, toggled] });
  const where = address === undefined ? '' : formatAddress(address, unitBits);
  return (
    <div
      class={`slot ${role}${isChanged ? ' changed' : ''}`}
      title={`${where} ${hint ?? ''}`}
      style={{ '--depth': depth }}
    >
      <span class="address">{where}</span>
      {place && <span class="place">{place}</span>}
      {path === undefined ? (
        <span class="name">{name}</span>
      ) : (
        <button type="button" class="name" aria-expanded={isOpen} onClick={() => toggle(path)}>
          {name}
        </button>
      )}
      {registers.map((register) => (
        <span key={register} class="pointer">
          {register}
        </span>
      ))}
      <span class="value">{value}</span>
      {warning && <span class="warning">{warning}</span>}
    </div>
  );
}
