// A whole target:  callframe conformance -t ./examples/target/pocket.js
import { cLibrary } from '@callframe/libc';
import { backend } from './backend.js';
import { Pocket } from './machine.js';

export default {
  backend,
  library: cLibrary('imported'),
  load: ({ files }, options) => new Pocket(files[0].bytes, options),
};
