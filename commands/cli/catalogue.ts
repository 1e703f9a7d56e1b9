import { readdirSync } from 'node:fs';
import { loadBundle } from '../../lib/repo/bundles.ts';
import { runtimeDir } from '../../lib/repo/runtime.ts';
import type { CommandDefinition } from './command.ts';

/** Each file in commands/ is built into a bundle of its own, so a run loads only the command it needs. */
export function commandNames(): string[] {
  return readdirSync(runtimeDir)
    .flatMap((file) => /^command-(.+)\.cjs$/.exec(file)?.[1] ?? [])
    .sort();
}

export function loadCommand(name: string): CommandDefinition {
  return (loadBundle(`./command-${name}.cjs`) as { default: CommandDefinition }).default;
}
