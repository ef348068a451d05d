import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { say } from "../../lib/language";
import { isWithin } from "./workspace";

/** What tools made starts closed. */
const PRODUCT_FOLDER = /(^|\/)(\..*|build|build_out|cmake|out|output|input)$/;

interface TreeProps {
  /** That of an empty folder ends in a slash. */
  paths: string[];
  /** The path of the file or folder that was clicked last. */
  chosen?: string;
  /** Paths of files with an error or an edit that cannot be saved. */
  flagged: string[];
  onChoose: (path: string, isFolder: boolean) => void;
}

/** Lists the paths of the folders and of the files directly below the prefix. */
function childrenOf(paths: string[], prefix: string): [string[], string[]] {
  const folders = new Set<string>();
  const files = [];
  for (const path of paths) {
    if (!path.startsWith(prefix)) continue;
    const slash = path.indexOf("/", prefix.length);
    if (slash >= 0) folders.add(path.slice(0, slash));
    else if (path !== prefix) files.push(path);
  }
  return [[...folders], files];
}

function Row({
  path,
  isOpen,
  onClick,
  tree,
}: {
  path: string;
  /** Undefined for a file. */
  isOpen?: boolean;
  onClick: () => void;
  tree: TreeProps;
}): JSX.Element {
  return (
    <button
      title={path}
      aria-expanded={isOpen}
      aria-current={path === tree.chosen}
      onClick={onClick}
    >
      {path.slice(path.lastIndexOf("/") + 1)}
      {!isOpen && tree.flagged.some((file) => isWithin(file, path)) && (
        <span class="flag" role="img" aria-label={say("Needs attention", "需要处理")} />
      )}
    </button>
  );
}

function Folder({ path, ...tree }: TreeProps & { path: string }): JSX.Element {
  const [isOpen, setOpen] = useState(!PRODUCT_FOLDER.test(path));
  const toggle = (): void => {
    setOpen(!isOpen);
    tree.onChoose(path, true);
  };
  return (
    <li>
      <Row path={path} isOpen={isOpen} onClick={toggle} tree={tree} />
      {isOpen && <Tree {...tree} prefix={`${path}/`} />}
    </li>
  );
}

export function Tree({ prefix = "", ...tree }: TreeProps & { prefix?: string }): JSX.Element {
  const [folders, files] = childrenOf(tree.paths, prefix);
  return (
    <ul class="tree">
      {folders.map((path) => (
        <Folder key={path} path={path} {...tree} />
      ))}
      {files.map((path) => (
        <li key={path}>
          <Row path={path} onClick={() => tree.onChoose(path, false)} tree={tree} />
        </li>
      ))}
    </ul>
  );
}
