import { inline } from '../../host/block.ts';
import type { EventOf } from '../../host/events.ts';
import type { Outcome, Situation } from '../../host/intervention.ts';
import { classifyShell } from '../../host/shell.ts';
import { stringOf } from '../../host/transcript.ts';
import { isKnownOnlyInPart } from './seen.ts';

/** Stops, once, a call that would replace a file of which the agent has seen only an outline. */
export function guardOverwrite(event: EventOf<'PreToolUse'>, situation: Situation): Outcome | undefined {
  const { tool_name, tool_input, cwd } = event;
  const targets =
    tool_name === 'Bash'
      ? classifyShell(stringOf(tool_input.command)).overwrites
      : [stringOf(tool_input.file_path)];
  const paths = [...new Set(targets.flatMap((target) => situation.tree.locate(target, cwd) || []))].filter(
    (path) => isKnownOnlyInPart(path, situation.conversation) && situation.tree.stat(path),
  );
  if (paths.length === 0) return undefined;
  return {
    deny:
      `Skimline: this would replace all of ${paths.map(inline).join(' and ')}, which was shown only as an outline, so the rest of its code would be lost. ` +
      'Edit changes a part, and Read gives the text. The same call goes through if it is made again.',
    facts: paths.map((path) => ({ kind: 'seen', path, as: 'warning' })),
  };
}
