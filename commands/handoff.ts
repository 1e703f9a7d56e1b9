import { statSync } from 'node:fs';
import type { Situation } from '../lib/host/intervention.ts';
import { estimateTokens } from '../lib/host/tokens.ts';
import { firstStep, nearbyTranscripts, type Transcript } from '../lib/host/transcript-files.ts';
import { writeHandoff } from '../lib/memory/handoff.ts';
import { Failure } from '../lib/repo/failure.ts';
import { findRepo } from '../lib/repo/root.ts';
import { report, situationAt, type CommandDefinition, type Terminal } from './cli/command.ts';

/** The conversation that asked, or else the latest of this worktree. */
function transcriptOf({ session }: Terminal, { repo, env }: Situation): Transcript {
  if (session?.transcriptPath) return { session: session.id, files: [session.transcriptPath] };
  const writtenAt = ({ session: id, files }: Transcript): number =>
    id === env.CLAUDE_CODE_SESSION_ID ? Number.MAX_VALUE : statSync(files[0]!).mtimeMs;
  const found = nearbyTranscripts(repo, env)
    .map((transcript) => ({ transcript, at: writtenAt(transcript) }))
    .sort((a, b) => b.at - a.at)
    .find(({ transcript }) => {
      const cwd = firstStep(transcript)?.cwd;
      return (
        cwd && (transcript.session === env.CLAUDE_CODE_SESSION_ID || findRepo(cwd, env)?.root === repo.root)
      );
    })?.transcript;
  if (!found) throw new Failure('No Claude Code conversation was found for this repository.');
  return found;
}

export default {
  summary: 'Sum up the conversation in at most 800 tokens, for the one after /clear',
  slash: { name: 'handoff', freeText: true },
  define(command, terminal) {
    command
      .argument('[note...]', 'anything more that the next conversation should know')
      .option('--json', 'print JSON')
      .action((words, options) => {
        const situation = situationAt(terminal);
        const packet = writeHandoff(transcriptOf(terminal, situation), words.join(' '), situation);
        const tokens = estimateTokens(packet);
        report(
          terminal,
          options,
          { packet, tokens },
          () =>
            `${packet}\n\nAbout ${tokens} tokens. Type /clear within an hour, and the new conversation starts with this.`,
        );
      });
  },
} satisfies CommandDefinition;
