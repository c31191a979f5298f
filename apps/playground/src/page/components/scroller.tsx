import type { JSX, Ref, RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

type Props = Omit<JSX.HTMLAttributes<HTMLElement>, 'ref'> & {
  readonly label: string;
  readonly element?: Ref<HTMLElement>;
};

/** A named region that scrolls, by the keyboard too. */
export function Scroller({ label, element, class: kind, ...rest }: Props): JSX.Element {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: without the focus, the keyboard cannot scroll it.
  return <section ref={element} class={`scroller ${kind}`} aria-label={label} tabIndex={0} {...rest} />;
}

/** The size of an element. The component is drawn again when that changes. */
export function useSize(element: RefObject<HTMLElement>): { readonly width: number; readonly height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setSize(contentRect));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return size;
}
