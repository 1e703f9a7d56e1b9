import type { Choices } from './choices.ts';
import type { Edit } from './edit.ts';
import type { Target } from './target.ts';

/** A coding agent that Skimline can be installed for. */
export interface Client {
  /** Its name after `--agent`. */
  name: string;
  title: string;
  /** Files or folders, in the repository or the home folder, that show it is in use. */
  signs: string[];
  /** Empty where the client has no place for this kind of install. */
  edits(target: Target, choices: Choices): Edit[];
  /** What the user still has to do or know. */
  notes?(target: Target): string[];
}
