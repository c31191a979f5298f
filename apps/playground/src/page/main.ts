import { Engine } from './engine.ts';
import { Workspace } from './projects/workspace.ts';
import { Store } from './state.ts';

const store = new Store();
const workspace = new Workspace(store);
const engine = new Engine(store);

// The editor is most of the page's code. It loads while the worker, which has started by now, compiles.
const { mount } = await import('./mount.tsx');
mount({ store, workspace, engine });
