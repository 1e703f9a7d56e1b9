import type { Choices } from './choices.ts';
import type { Edit } from './edit.ts';
import type { Launch } from './hook-entries.ts';
import type { Target } from './target.ts';

/** A coding agent that Skimline can be installed for. */
export interface Client {
  /** Its name after `--agent`. */
  name: string;
  title: string;
  /** Files or folders, in the repository or the home folder, that show it is in use. */
  signs: string[];
  /** The kinds of install that it has a place for. */
  scopes: Target['scope'][];
  edits(target: Target, choices: Choices): Edit[];
  /** For `doctor`: the program that the client starts for a prompt, and what it sends there. */
  probe?(target: Target, turn: { cwd: string; prompt: string }): { launch: Launch; payload: object };
  /** What the user still has to do or know. */
  notes?(target: Target): string[];
}
