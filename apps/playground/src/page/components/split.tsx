import { type ComponentChildren, Fragment, type JSX } from 'preact';
import { isFolded } from '../state.ts';
import { usePage } from './context.ts';

const SMALLEST_PART = 48;
const PIXELS_PER_KEY = 24;
const KEY_DIRECTIONS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** A part of the page. Parts with the same name, such as each target's stack, resize and fold together. */
export interface Part {
  readonly name: string;
  /** Its share of the room, until the user changes that. */
  readonly weight: number;
  readonly content: ComponentChildren;
}

/** Parts side by side or one above another, with a handle between each two. */
export function Split({ direction, parts }: { direction: 'row' | 'column'; parts: readonly Part[] }): JSX.Element {
  const { state } = usePage();
  const weighed = parts.map((part) => ({ ...part, weight: state.preferences.weights[part.name] ?? part.weight }));
  const open = weighed.filter(({ name }) => !isFolded(state, name));
  const total = open.reduce((sum, { weight }) => sum + weight, 0);
  return (
    <div class={`split ${direction}`}>
      {weighed.map((part) => {
        const index = open.indexOf(part);
        return (
          <Fragment key={part.name}>
            {index > 0 && <Handle direction={direction} before={open[index - 1]} after={part} />}
            <div
              class={index < 0 ? 'part folded' : 'part'}
              data-part={part.name}
              style={{ flexGrow: index < 0 ? 0 : (100 * part.weight) / total }}
            >
              {part.content}
            </div>
          </Fragment>
        );
      })}
    </div>
  );
}

function Handle({ direction, before, after }: { direction: 'row' | 'column'; before: Part; after: Part }): JSX.Element {
  const { state, store } = usePage();
  const isRow = direction === 'row';
  const total = before.weight + after.weight;
  const shift = (handle: HTMLElement, pixels: number): void => {
    const [first, second] = [before, after].map(({ name }) => {
      const part = handle.parentElement?.querySelector(`:scope > [data-part="${name}"]`) as HTMLElement;
      return isRow ? part.offsetWidth : part.offsetHeight;
    });
    const size = Math.min(Math.max(first + pixels, SMALLEST_PART), first + second - SMALLEST_PART);
    const weight = (total * size) / (first + second);
    store.prefer({ weights: { ...state.preferences.weights, [before.name]: weight, [after.name]: total - weight } });
  };
  return (
    <hr
      tabIndex={0}
      aria-label={`Size of ${before.name}`}
      aria-orientation={isRow ? 'vertical' : 'horizontal'}
      aria-valuenow={Math.round((100 * before.weight) / total)}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget: handle, pointerId, clientX, clientY }) => {
        const { left, top } = handle.getBoundingClientRect();
        if (handle.hasPointerCapture(pointerId)) shift(handle, isRow ? clientX - left : clientY - top);
      }}
      onKeyDown={({ currentTarget, key }) =>
        key in KEY_DIRECTIONS && shift(currentTarget, KEY_DIRECTIONS[key] * PIXELS_PER_KEY)
      }
    />
  );
}

/** A bar with a button that folds away the content below it. */
export function Foldable(props: {
  name: string;
  label: string;
  bar?: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  const { state, store } = usePage();
  const { name, label, bar = <span>{label}</span>, children } = props;
  const isOpen = !isFolded(state, name);
  const toggle = (): void => store.prefer({ folded: { ...state.preferences.folded, [name]: isOpen } });
  return (
    <>
      <header>
        <button
          type="button"
          class="fold"
          aria-label={`Fold ${label}`}
          title={`Fold ${label}`}
          aria-expanded={isOpen}
          onClick={toggle}
        >
          {isOpen ? '▾' : '▸'}
        </button>
        {bar}
      </header>
      {isOpen && children}
    </>
  );
}
