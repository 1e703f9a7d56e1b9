import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { redact } from '../lib/repo/secrets.ts';
import { relativeInside } from '../lib/repo/tree.ts';
import { pending, type Plan } from './plan.ts';
import type { Target } from './target.ts';

export function shownPath({ repo, root }: Target, path: string): string {
  return (repo && relativeInside(root, path)) ?? path;
}

/** A unified diff of all that the plan would write. Keys in the lines around a change are masked. */
export function diffOf(plan: Plan): string {
  const patches = pending(plan).map(({ path, before, after }) => {
    const [from, to] = [before, after].map((text) =>
      text === undefined ? '/dev/null' : shownPath(plan.target, path),
    );
    return createTwoFilesPatch(from!, to!, before ?? '', after ?? '', undefined, undefined, {
      context: 3,
      headerOptions: FILE_HEADERS_ONLY,
    });
  });
  return redact(patches.join('')).trimEnd();
}
