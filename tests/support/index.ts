export { callframe, inRepository } from './command.ts';
export { describeWith, hasOracle } from './oracles.ts';
export { execute, scratchDirectory } from './processes.ts';
export { seededRandom } from './random.ts';
