import { render } from 'preact';
import { App } from './components/app.tsx';
import { type Page, PageContext, STRIDE_KEYS } from './components/context.ts';

/** Draws the page, now and at each change of its state, and gives it its keys. */
export function mount(page: Omit<Page, 'state'>): void {
  const { store, engine } = page;
  let isDrawDue = false;

  function draw(): void {
    const { state } = store;
    isDrawDue = false;
    document.documentElement.style.colorScheme = state.preferences.theme ?? '';
    document.body.ariaBusy = `${state.isBusy}`;
    render(
      <PageContext.Provider value={{ ...page, state }}>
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
}
