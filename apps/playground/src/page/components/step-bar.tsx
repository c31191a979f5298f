import type { Stride } from '@callframe/frames';
import type { JSX } from 'preact';
import { STRIDE_KEYS, usePage } from './context.ts';

const NAMES: Readonly<Partial<Record<Stride, string>>> = {
  instruction: 'instruction',
  line: 'line',
  call: 'call or return',
};
const LEGEND = {
  argument: 'argument',
  'return-address': 'return',
  'saved-register': 'saved',
  local: 'local',
  spill: 'spill',
  operand: 'operand',
};

export function StepBar(): JSX.Element {
  const { state, engine } = usePage();
  const { activity, isRunning } = state;
  return (
    <nav class="bar" aria-label="Stepping">
      <button
        type="button"
        id="run"
        title="Run to a breakpoint or the end (Ctrl+Enter)"
        onClick={() => engine.runOrPause()}
      >
        {isRunning ? 'Pause' : 'Run'}
      </button>
      <button type="button" onClick={() => engine.restart()}>
        Restart
      </button>
      {Object.entries(STRIDE_KEYS).map(([key, stride]) => (
        <fieldset key={key}>
          <button
            type="button"
            aria-label={`Back one ${NAMES[stride]}`}
            title={`Shift+${key}`}
            onClick={() => engine.move(stride, true)}
          >
            ◀
          </button>
          <span class="stride">{NAMES[stride]}</span>
          <button
            type="button"
            aria-label={`Next ${NAMES[stride]}`}
            title={key}
            onClick={() => engine.move(stride, false)}
          >
            ▶
          </button>
        </fieldset>
      ))}
      <button
        type="button"
        title="A click on a line's number, or F2, sets one"
        onClick={() => engine.move('breakpoint', true)}
      >
        Back to breakpoint
      </button>
      {activity && !(isRunning && activity.kind === 'running') ? (
        <output id="progress">
          <button type="button" onClick={() => engine.stop()}>
            Stop
          </button>{' '}
          {activity.text}…
        </output>
      ) : (
        <span class="legend">
          {Object.entries(LEGEND).map(([role, label]) => (
            <span key={role} class={role}>
              {label}
            </span>
          ))}
        </span>
      )}
    </nav>
  );
}
