export { ExpressionTrees, type TreeRules } from './expression-trees.ts';
export { lowerShadowStack, type ShadowFrame } from './shadow-stack.ts';
