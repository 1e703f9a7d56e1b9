import { Command } from '@commander-js/extra-typings';
import { writeFileSync } from 'node:fs';
import { CATALOGUE_PATH, loadCommand, type Listing } from '../commands/cli/catalogue.ts';
import type { Terminal } from '../commands/cli/command.ts';
import { TOPICS } from '../commands/cli/topics.ts';

function listingOf(name: string, topic: string): Listing {
  const { define, ...facts } = loadCommand(name);
  const command = new Command(name);
  // No action runs, so nothing needs a terminal.
  define(command, {} as Terminal);
  return { name, topic, usage: command.usage().replace(/^\[options\] ?/, ''), ...facts };
}

/** Lists the commands from their built bundles. */
export function writeCatalogue(): void {
  const listings = Object.entries(TOPICS).flatMap(([topic, names]) =>
    names.map((name) => listingOf(name, topic)),
  );
  writeFileSync(CATALOGUE_PATH, JSON.stringify(listings));
}
