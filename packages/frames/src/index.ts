export { type CallDescription, type DeclaredSignature, describeCall, formatCall } from './abi.ts';
