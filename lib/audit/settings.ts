import * as v from 'valibot';
import { setting, type Section } from '../repo/settings.ts';

export function auditSettings() {
  const limit = (fallback: number, description: string) =>
    setting(v.pipe(v.number(), v.integer(), v.minValue(0)), fallback, description);
  return {
    name: 'audit',
    schema: v.object({
      maxInstructionTokens: limit(
        5000,
        'The most tokens of instructions that one agent may load on every turn.',
      ),
      maxListingTokens: limit(
        2500,
        'The most tokens that the descriptions of skills, or of subagents, may take.',
      ),
      maxMcpServers: limit(4, 'The most MCP servers that a project may start.'),
      maxGeneratedTokens: limit(25_000, 'The size above which a generated or minified file is reported.'),
      maxDataTokens: limit(300_000, 'The size above which any text file is reported.'),
      maxSourceTokens: limit(20_000, 'The size above which a source file that changes often is reported.'),
      hotCommits: limit(15, 'How many of the last 500 commits make a source file one that changes often.'),
      ignore: setting(
        v.array(v.strictObject({ rule: v.optional(v.string()), path: v.optional(v.string()) })),
        [],
        'Findings to leave out: by rule, by a path pattern as in .gitignore, or by both.',
      ),
    }),
  } satisfies Section;
}

export type Limits = v.InferOutput<ReturnType<typeof auditSettings>['schema']>;

export const sections: Section[] = /* @__PURE__ */ (() => [auditSettings()])();
