import { render } from 'preact';
import { App } from './components/app.tsx';
import { PageContext, STRIDE_KEYS } from './components/context.ts';
import { Engine } from './engine.ts';
import { Workspace } from './projects/workspace.ts';
import { Store } from './state.ts';

const store = new Store();
const workspace = new Workspace(store);
const engine = new Engine(store);
let isDrawDue = false;

function draw(): void {
  const { state } = store;
  isDrawDue = false;
  document.documentElement.style.colorScheme = state.preferences.theme ?? '';
  document.body.ariaBusy = `${state.isBusy}`;
  render(
    <PageContext.Provider value={{ state, store, workspace, engine }}>
      <App />
    </PageContext.Provider>,
    document.body,
  );
}

store.listen(() => {
  if (!isDrawDue) queueMicrotask(draw);
  isDrawDue = true;
});

addEventListener('keydown', (event) => {
  const { key, shiftKey, repeat } = event;
  if (key === 'Enter' && (event.ctrlKey || event.metaKey)) engine.runOrPause();
  else if (!Object.hasOwn(STRIDE_KEYS, key) || event.defaultPrevented) return;
  // A key that is held down must not queue up more steps than the worker can take.
  else if (!(repeat && store.state.isBusy)) engine.move(STRIDE_KEYS[key], shiftKey);
  event.preventDefault();
});

draw();
