import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Scroller, useSize } from './scroller.tsx';

const ROW_HEIGHT = 17;
const SPARE_ROWS = 20;

export interface ListedRow {
  readonly text: string;
  /** A class of the style sheet. */
  readonly style: string;
  readonly title?: string;
}

/** Lines of code, with the current one kept in the middle. Only those near the window are drawn, since there may be very many. */
export function Listing({
  label,
  rows,
  current = -1,
}: {
  label: string;
  rows: readonly ListedRow[];
  current?: number;
}): JSX.Element {
  const root = useRef<HTMLElement>(null);
  const { height } = useSize(root);
  const [top, setTop] = useState(0);
  useLayoutEffect(() => {
    if (!root.current) return;
    if (current >= 0) root.current.scrollTop = (current - Math.floor(height / ROW_HEIGHT / 2)) * ROW_HEIGHT;
    setTop(root.current.scrollTop);
  }, [current, rows.length, height]);
  const first = Math.max(Math.floor(top / ROW_HEIGHT) - SPARE_ROWS, 0);
  const shown = rows.slice(first, first + Math.ceil(height / ROW_HEIGHT) + 2 * SPARE_ROWS);
  return (
    <Scroller
      label={label}
      class="code"
      element={root}
      onScroll={({ currentTarget }) => setTop(currentTarget.scrollTop)}
    >
      <div style={{ height: rows.length * ROW_HEIGHT, paddingTop: first * ROW_HEIGHT, lineHeight: `${ROW_HEIGHT}px` }}>
        {shown.map(({ text, style, title }, index) => (
          <div key={first + index} class={first + index === current ? `${style} current` : style} title={title}>
            {text || ' '}
          </div>
        ))}
      </div>
    </Scroller>
  );
}
