import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadBundle } from '../../lib/repo/bundles.ts';
import { runtimeDir } from '../../lib/repo/runtime.ts';
import type { CommandDefinition } from './command.ts';

/** What is known of a command without loading it. */
export interface Listing extends Omit<CommandDefinition, 'define'> {
  name: string;
  topic: string;
  /** Its arguments, such as `<file>`. */
  usage: string;
}

export const CATALOGUE_PATH = join(runtimeDir, 'commands.json');

/** The build writes this list, so that a run loads only the bundle of the command it needs. */
export function catalogue(): Listing[] {
  return JSON.parse(readFileSync(CATALOGUE_PATH, 'utf8')) as Listing[];
}

export function loadCommand(name: string): CommandDefinition {
  return (loadBundle(`./command-${name}.cjs`) as { default: CommandDefinition }).default;
}
