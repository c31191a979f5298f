import type { Decisions } from './choices.ts';

/**
 * Prunes a tree of decisions in place, for as long as the program that it gives still fails. Each accepted step removes
 * a part or lowers a number, so this ends. `stillFails` looks at the tree as it is.
 */
export async function shrink(root: Decisions, stillFails: () => boolean | Promise<boolean>): Promise<void> {
  let hasShrunk = true;
  const attempt = async (node: Decisions, change: Partial<Decisions>): Promise<boolean> => {
    const before = { ...node };
    Object.assign(node, change);
    const isKept = await stillFails();
    if (!isKept) Object.assign(node, before);
    hasShrunk ||= isKept;
    return isKept;
  };
  const visit = async (node: Decisions): Promise<void> => {
    if (node.parts.length + node.numbers.length === 0 || (await attempt(node, { numbers: [], parts: [] }))) return;
    for (const inner of node.parts) if (await attempt(node, inner)) return visit(node);
    for (let index = node.parts.length - 1; index >= 0; index--) {
      if (!(await attempt(node, { parts: node.parts.toSpliced(index, 1) }))) await visit(node.parts[index]);
    }
    for (const [index, number] of node.numbers.entries()) {
      for (const lower of new Set([0, number >> 1])) {
        if (lower === number || (await attempt(node, { numbers: node.numbers.with(index, lower) }))) break;
      }
    }
  };
  while (hasShrunk) {
    hasShrunk = false;
    await visit(root);
  }
}
