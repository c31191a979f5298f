export { jvm } from './backend.ts';
