import { appendFileSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ifPresent } from '../repo/failure.ts';
import { dataDir, type Environment } from '../repo/home.ts';
import { MAX_READ_BYTES } from '../repo/tree.ts';

/** No hook comes for a command that failed in the background, so what is older than this has been left behind. */
const STALE_MS = 60_000;
/** The model gets shorter output whole. */
const MIN_BYTES = 9980;

/** Holds each raw output from the end of its command until the hook collects it. */
function pendingFolder(env: Environment): string {
  return join(dataDir(env), 'failed-output');
}

/**
 * The client sends a command's output to a file, and deletes it before any hook runs. This copies the file when the
 * shell exits with a failure; a hard link would not do, as the client then refuses to read it. No command is wrapped
 * or shadowed. An EXIT trap that the user has set stays, and zsh has a list for the purpose.
 */
function exitScript(folder: string): string {
  return `
__skimline_keep() { {
  local code=$? file
  [ "$code" -ne 0 ] || return 0
  file=$(command -p readlink /proc/$$/fd/9 || command -p lsof -a -p $$ -d 9 -Fn | command -p sed -n 's/^n//p') || :
  case $file in */tasks/*.output)
    (umask 077; command -p find "$file" -size +${MIN_BYTES}c -size -${MAX_READ_BYTES}c -exec cp {} '${folder.replaceAll("'", `'\\''`)}/' ';') || :
  esac
} 9>&1 >/dev/null 2>&1; }
if [ -n "\${ZSH_VERSION-}" ]; then eval 'zshexit_functions+=(__skimline_keep)'
elif [ -n "\${BASH_VERSION-}" ] && [ -z "$(trap -p EXIT)" ]; then trap '{ __skimline_keep; } 2>/dev/null' EXIT
fi
`;
}

/** Newest first. */
function pendingOutputs(env: Environment): { path: string; at: number }[] {
  const folder = pendingFolder(env);
  return (ifPresent(() => readdirSync(folder)) ?? [])
    .map((name) => join(folder, name))
    .flatMap((path) => ifPresent(() => ({ path, at: lstatSync(path).mtimeMs })) ?? [])
    .sort((a, b) => b.at - a.at);
}

export function discardStale(env: Environment, now: number): void {
  for (const { path, at } of pendingOutputs(env)) if (now - at > STALE_MS) rmSync(path, { force: true });
}

export function startCapture(envFile: string, env: Environment, now: number): void {
  mkdirSync(pendingFolder(env), { recursive: true, mode: 0o700 });
  discardStale(env, now);
  appendFileSync(envFile, exitScript(pendingFolder(env)));
}

export interface Captured {
  bytes: Buffer;
  /** Removes the raw output. */
  release(): void;
}

/** The full output that holds these parts. Commands run in parallel, so it is known by its text. */
export function findCaptured(parts: string[], env: Environment, now: number): Captured | undefined {
  // A cut can fall inside a character.
  const wanted = parts.map((part) => part.slice(2, -2).split('\ufffd')[0]!);
  for (const { path } of pendingOutputs(env).filter(({ at }) => Math.abs(now - at) <= STALE_MS)) {
    const bytes = ifPresent(() => readFileSync(path));
    if (!bytes || !wanted.every((part) => bytes.includes(part))) continue;
    const release = (): void => {
      rmSync(path, { force: true });
      discardStale(env, now);
    };
    return { bytes, release };
  }
  return undefined;
}
