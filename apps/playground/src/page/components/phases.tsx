import type { CallTrace } from '@callframe/frames';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { download } from '../projects/files.ts';
import { usePage } from './context.ts';
import { Scroller } from './scroller.tsx';

const SVG = 'image/svg+xml';

/** The call that is running, phase by phase, in words and as a picture. */
export function Phases({ trace, svg }: { trace: CallTrace; svg: string }): JSX.Element {
  const { store } = usePage();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const title = `${trace.caller ? `${trace.caller} calls ` : ''}${trace.function}, on ${trace.target}`;
  const save = (): void =>
    download({ name: `${trace.function}-${trace.target}.svg`, bytes: new TextEncoder().encode(svg) }, SVG);
  return (
    <dialog ref={dialog} aria-label={title} onClose={() => store.update({ phases: undefined })}>
      <header class="bar">
        <h2>{title}</h2>
        <button type="button" onClick={save}>
          Download SVG
        </button>
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </header>
      <Scroller label="Phases" class="phases">
        {trace.note && <p>{trace.note}</p>}
        <ol>
          {trace.phases.map(({ name, sentence }) => (
            <li key={name}>
              <b>{name}.</b> {sentence}
            </li>
          ))}
        </ol>
        <img src={`data:${SVG},${encodeURIComponent(svg)}`} alt="The stack after each phase" />
      </Scroller>
    </dialog>
  );
}
