export { type NodeHostOptions, nodeHost } from './node-host.ts';
export { writeOutput as writeStream } from './streams.ts';
