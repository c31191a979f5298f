import type { Stage } from '../protocol.ts';
import { byId, element, tintOf } from './dom.ts';

/** Shows the IR, with a choice of the pass after which to see it. */
export function showStages(stages: readonly Stage[]): void {
  const choice = byId<HTMLSelectElement>('pass');
  choice.replaceChildren(
    ...stages.map(({ pass }, index) =>
      element('option', { selected: index === stages.length - 1 }, `${index + 1}. ${pass}`),
    ),
  );
  const show = (): void => {
    const lines = stages[choice.selectedIndex]?.lines ?? [{ text: 'These files do not go through the IR.' }];
    byId('ir').replaceChildren(
      ...lines.map(({ text, line }) => element('div', { className: tintOf(line) }, text || ' ')),
    );
  };
  choice.onchange = show;
  show();
}
