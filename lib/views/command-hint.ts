import * as v from 'valibot';
import { block } from '../host/block.ts';
import type { Outcome, Situation } from '../host/intervention.ts';
import { clientSettingsFiles } from '../repo/deny.ts';
import { readJsonc } from '../repo/jsonc.ts';

const USES = {
  show: 'show SYMBOL (its source)',
  find: 'find SYMBOL (its definitions)',
  related: 'related SYMBOL (callers, callees, tests)',
  outline: 'outline FILE',
  deps: 'deps FILE (imports, importers)',
  skeleton: 'skeleton DIR --budget N',
};

/** Names the look-up commands that the user's rules let the agent run without asking. */
export function hintCommands({ repo, env }: Situation): Outcome | undefined {
  const rules = v.optional(v.array(v.unknown()), []);
  const Permissions = v.object({ permissions: v.object({ allow: rules, ask: rules, deny: rules }) });
  const all = clientSettingsFiles(repo, env).flatMap((file) => {
    const settings = v.safeParse(Permissions, readJsonc(file));
    return settings.success ? settings.output.permissions : [];
  });
  function isUnder(list: 'allow' | 'ask' | 'deny', command: string): boolean {
    const covering = new RegExp(`^Bash\\(skimline(?: ${command})?[ :]?\\*\\)$`);
    return all.some((permissions) => permissions[list].some((rule) => covering.test(String(rule))));
  }
  const uses = Object.entries(USES).flatMap(([command, use]) =>
    isUnder('allow', command) && !isUnder('ask', command) && !isUnder('deny', command) ? use : [],
  );
  return uses.length > 0
    ? { context: block([`\`skimline\` in Bash offers: ${uses.join('; ')}.`]) }
    : undefined;
}
