import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Run } from '../speed/timing.ts';

let python: string | undefined;

/** The real interpreter: a version manager's shim would add its own start-up to the peer's times. */
function script(checkout: string, name: string, cwd: string): Run {
  python ??= execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], {
    encoding: 'utf8',
  }).trim();
  return { command: python, args: [join(checkout, 'hooks/python', name)], cwd };
}

/** `checkout` is a clone of sravan27/context-os. This writes .context-os/ into `cwd`. */
export function contextOsBuild(checkout: string, cwd: string): Run {
  return script(checkout, 'build_repo_graph.py', cwd);
}

export function contextOsPrompt(checkout: string, cwd: string, prompt: string): Run {
  return { ...script(checkout, 'auto_context.py', cwd), input: JSON.stringify({ prompt, cwd }) };
}

export function pathsIn(output: string): string[] {
  return [...new Set(Array.from(output.matchAll(/^- `([^`:]+)/gm), ([, path]) => path!))];
}
