import { checkListing } from '../listing.ts';
import type { Rule } from '../rule.ts';

export const skillListing: Rule = {
  id: 'skill-listing',
  summary: 'Descriptions of skills and commands swell the opening context',
  severity: 'warning',
  per: 'turn',
  grows: true,
  check: (snapshot, { maxListingTokens }) =>
    checkListing(snapshot, maxListingTokens, {
      noun: 'skills and commands',
      files: /^\.claude\/(?:skills\/[^/]+\/SKILL|commands\/.+)\.md$/,
      maxChars: 1536,
      fix: 'Shorten the descriptions, and set `disable-model-invocation: true` on those that only people start.',
    }),
};
