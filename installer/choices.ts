import * as v from 'valibot';

export const STYLES = ['concise', 'terse', 'minimal'] as const;

/** What the user asked to have installed. A later install keeps it. */
export const Choices = v.object({
  agents: v.array(v.string()),
  style: v.optional(v.union([v.picklist(STYLES), v.literal(false)])),
  explorer: v.optional(v.boolean()),
  instructions: v.optional(v.boolean()),
  denySecrets: v.optional(v.boolean()),
  allowCommands: v.optional(v.boolean()),
  statusline: v.optional(v.boolean()),
});

export type Choices = v.InferOutput<typeof Choices>;
