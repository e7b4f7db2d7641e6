import type { Branch, Tree } from "../engine/messages";

export const isTree = (branch?: Branch): branch is Tree =>
  typeof branch === "object" && !Array.isArray(branch);
export const treeOf = (branch?: Branch): Tree => (isTree(branch) ? branch : {});

/** A list of one needs no brackets. */
export const itemsOf = (branch?: Branch): Branch[] =>
  branch === undefined ? [] : Array.isArray(branch) ? branch : [branch];

/** A value as one line, or `undefined` if a line would not give it back. */
export function lineOf(branch?: Branch): string | undefined {
  if (typeof branch === "string") return branch;
  const items = itemsOf(branch);
  return items.every((it): it is string => typeof it === "string" && !it.includes(","))
    ? items.join(", ")
    : undefined;
}

/** The tree with one key changed, in its place. An empty value takes the key out. */
export function withKey(tree: Tree, key: string, value?: Branch): Tree {
  const isEmpty = value === undefined || Object.keys(value).length === 0;
  return Object.fromEntries(
    Object.entries({ ...tree, [key]: value }).filter(([name]) => name !== key || !isEmpty),
  );
}

export function renamed(tree: Tree, key: string, name: string): Tree {
  if (Object.hasOwn(tree, name)) return tree;
  return Object.fromEntries(
    Object.entries(tree).map(([known, value]) => [known === key ? name : known, value]),
  );
}
