import { openIndex } from '../index/reader.ts';
import type { Environment } from '../repo/home.ts';
import type { Repo } from '../repo/root.ts';
import { loadSettings } from '../repo/settings.ts';
import { workingTree } from '../repo/tree.ts';
import { conversationOf, loadConversation, type Agent } from './conversation.ts';
import type { Situation } from './intervention.ts';

function once<T>(load: () => T): () => T {
  let loaded: [T] | undefined;
  return () => (loaded ??= [load()])[0];
}

/** The repository as it is on disk. Each part is loaded when it is first used. */
export function liveSituation(repo: Repo, env: Environment, now: number, agent?: Agent): Situation {
  const settings = once(() => loadSettings(repo.root, env));
  const tree = once(() => workingTree(repo, env));
  const index = once(() => openIndex(repo));
  const conversation = once(() => (agent ? loadConversation(repo, agent) : conversationOf([])));
  return {
    repo,
    env,
    now,
    get settings() {
      return settings();
    },
    get tree() {
      return tree();
    },
    get index() {
      return index();
    },
    get conversation() {
      return conversation();
    },
  };
}
