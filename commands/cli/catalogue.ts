import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { runtimeDir } from '../../lib/repo/runtime.ts';
import type { CommandDefinition } from './command.ts';

/** Each file in commands/ is built into a bundle of its own, so a run loads only the command it needs. */
export function commandNames(): string[] {
  return readdirSync(runtimeDir)
    .flatMap((file) => /^command-(.+)\.cjs$/.exec(file)?.[1] ?? [])
    .sort();
}

export function loadCommand(name: string): CommandDefinition {
  const path = join(runtimeDir, `command-${name}.cjs`);
  return (createRequire(path)(path) as { default: CommandDefinition }).default;
}
