import { catalogue } from '../../commands/cli/catalogue.ts';
import { ownFile, ownMarkdown, type Edit } from '../edit.ts';
import { claudeFolder, type Target } from '../target.ts';
import { isTaken, PREFIX, skillPath } from './skill-owner.ts';

/** Each slash command, and its skill file under a given name. */
export function slashSkills(): { name: string; text(name: string): string }[] {
  return catalogue().flatMap(({ name: command, slash, summary }) => {
    if (!slash) return [];
    // The prompt hook answers first. The model reads the body only where hooks are off.
    const body = `The user asked for the output of \`skimline ${command}\`, with these arguments: $ARGUMENTS\n\nRun that command, with the arguments quoted for the shell, and show what it prints.`;
    const text = (name: string): string =>
      ownMarkdown({ name, description: summary, 'disable-model-invocation': true }, body);
    return [{ name: slash.name, text }];
  });
}

export function skillEdits(target: Target): Edit[] {
  const folder = claudeFolder(target);
  return slashSkills().flatMap(({ name, text }) => {
    const chosen = isTaken(name, [folder], target.env) ? PREFIX + name : name;
    return [name, PREFIX + name].map((each) => ownFile(skillPath(folder, each), text(each), each === chosen));
  });
}
