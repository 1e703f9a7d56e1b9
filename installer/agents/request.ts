import * as v from 'valibot';

const common = {
  session: v.string(),
  cwd: v.string(),
  /** Tells this event from the others of the session. */
  id: v.optional(v.string(), ''),
};

const result = {
  /** Characters that the client is about to send the model, after its own cuts. A replacement must be shorter. */
  sentChars: v.number(),
  /** The client's own way to read some lines of a file, where it is not `offset` and `limit`. */
  rangeTool: v.optional(v.string()),
};

/** What happens in another agent, in terms that are common to them all. */
export const Request = v.variant('kind', [
  v.object({ ...common, kind: v.literal('start'), source: v.string() }),
  v.object({ ...common, kind: v.literal('prompt'), prompt: v.string() }),
  v.object({ ...common, kind: v.literal('write'), path: v.string() }),
  v.object({ ...common, kind: v.literal('patch'), patch: v.string() }),
  v.object({ ...common, kind: v.literal('command'), command: v.string() }),
  v.object({
    ...common,
    ...result,
    kind: v.literal('read'),
    path: v.string(),
    offset: v.nullish(v.number()),
    limit: v.nullish(v.number()),
    /** The lines that the client gives, with no numbers and no remarks of its own. */
    page: v.string(),
    totalLines: v.optional(v.number()),
  }),
  v.object({
    ...common,
    ...result,
    kind: v.literal('output'),
    command: v.string(),
    output: v.string(),
    /** The file that holds all the output, where the client cut it. */
    fullOutputPath: v.optional(v.string()),
  }),
]);

/** A request as a client's adapter makes it, from values that have yet to be checked. */
export type Draft = { kind: v.InferInput<typeof Request>['kind'] } & Record<string, unknown>;
