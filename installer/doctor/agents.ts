import { messageOf } from '../../lib/repo/failure.ts';
import type { Environment } from '../../lib/repo/home.ts';
import type { Repo } from '../../lib/repo/root.ts';
import type { Choices } from '../choices.ts';
import { targetsAround } from '../claude/installs.ts';
import type { Client } from '../client.ts';
import { clients } from '../clients.ts';
import { readEditable } from '../encoding.ts';
import { readReceipt } from '../receipt.ts';
import type { Target } from '../target.ts';
import { findingsOf, type Finding } from './finding.ts';
import { fireHook } from './fire.ts';
import { SAMPLE_PROMPT } from './sample.ts';

function checkFiles(client: Client, target: Target, choices: Choices): Finding[] {
  const { ok, fail } = findingsOf(client.name);
  return client.edits(target, choices).map(({ path, add }) => {
    try {
      const { text } = readEditable(path);
      return add(text) === text
        ? ok(`${path} is current.`)
        : fail(`${path} is out of date. Run \`skimline install\`.`);
    } catch (error) {
      return fail(messageOf(error));
    }
  });
}

/** The agents other than Claude Code, of those named, that an install was made for. */
export function checkAgents(
  names: string[],
  repo: Repo | undefined,
  sample: Repo,
  env: Environment,
): Finding[] {
  return targetsAround(repo, env).flatMap((target) => {
    const choices = readReceipt(target)?.choices;
    const installed = clients.filter(
      ({ name }) => name !== 'claude' && names.includes(name) && choices?.agents.includes(name),
    );
    return installed.flatMap((client) => {
      const probe = client.probe?.(target, { cwd: sample.root, prompt: SAMPLE_PROMPT });
      const fired = probe ? [fireHook(client.title, probe.launch, probe.payload, sample, env)] : [];
      return [...checkFiles(client, target, choices!), ...fired];
    });
  });
}
