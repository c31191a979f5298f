export { type NodeHostOptions, nodeHost } from './node-host.ts';
