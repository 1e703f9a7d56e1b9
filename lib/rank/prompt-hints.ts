import type { Fact } from '../host/conversation.ts';
import { isHostMessage, type EventOf } from '../host/events.ts';
import type { Intervention, Outcome, Situation } from '../host/intervention.ts';
import { hashText } from '../repo/text.ts';
import { hintOf } from './hint.ts';
import { rank } from './rank.ts';
import { hintSettings } from './settings.ts';
import type { Topic } from './terms.ts';

declare module '../host/conversation.ts' {
  interface Facts {
    /** The user sent a prompt. `source` is a hash of the code that the hint held, if it held any. */
    prompted: { source?: number; topic?: Topic };
  }
}

const COMMAND_NAME = /^\s*\/[\w:-]+(?=\s|$)/;
const MAX_ATTACHMENTS = 20;

/** The client attaches a file that a prompt names as @path. */
function attachedTo({ prompt, cwd }: EventOf<'UserPromptSubmit'>, { tree }: Situation): string[] {
  const names = prompt.match(/(?<!\S)@[\w./-]{1,200}\w(?![\w#])/g) ?? [];
  return names.slice(0, MAX_ATTACHMENTS).flatMap((name) => tree.locate(name.slice(1), cwd) ?? []);
}

async function run(event: EventOf<'UserPromptSubmit'>, situation: Situation): Promise<Outcome> {
  const { conversation, settings } = situation;
  const opened = [
    ...conversation.recent('opened').flatMap(({ paths }) => paths),
    ...attachedTo(event, situation),
  ];
  const background = {
    open: [...new Set(opened.reverse())].reverse(),
    turn: conversation.all('prompted').length,
    topics: conversation.recent('prompted').map(({ topic = [] }) => topic),
  };
  const ranking = await rank(event.prompt.replace(COMMAND_NAME, ''), situation, {
    background,
    forHint: true,
  });

  const hint = ranking.speaks ? hintOf(ranking, situation.tree, settings.of(hintSettings).source) : undefined;
  const source = hint?.source && hashText(hint.context.slice(hint.context.indexOf('\n\n')));
  const isRepeat =
    source !== undefined && conversation.recent('prompted').some((earlier) => earlier.source === source);
  const facts: Fact[] = [{ kind: 'prompted', source, topic: ranking.topic }];
  return { ...(isRepeat ? hintOf(ranking, situation.tree, false) : hint), facts };
}

export const promptHints: Intervention<'UserPromptSubmit'> = {
  feature: 'hints',
  applies: ({ prompt }) => !isHostMessage(prompt),
  run,
};
