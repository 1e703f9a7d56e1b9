import { checkListing } from '../listing.ts';
import type { Rule } from '../rule.ts';

export const subagentListing: Rule = {
  id: 'subagent-listing',
  summary: 'Descriptions of subagents swell the opening context',
  severity: 'warning',
  per: 'turn',
  grows: true,
  check: (snapshot, { maxListingTokens }) =>
    checkListing(snapshot, maxListingTokens, {
      noun: 'subagents',
      files: /^\.claude\/agents\/.+\.md$/,
      maxChars: Infinity,
      fix: 'Say in a sentence when to use each, and move examples into its body, which loads only when it runs.',
    }),
};
