import { realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { BYTES_PER_TOKEN, estimateTokens } from '../lib/host/tokens.ts';
import { STATE_FOLDER } from '../lib/logs/copies.ts';
import { distilStream, piecesOf } from '../lib/logs/stream.ts';
import { Failure, ifPresent } from '../lib/repo/failure.ts';
import { claudeDir } from '../lib/repo/home.ts';
import { isSecretFile } from '../lib/repo/secrets.ts';
import { relativeInside } from '../lib/repo/tree.ts';
import { report, situationAt, type CommandDefinition, type Terminal } from './cli/command.ts';
import { logBudget } from './cli/log-budget.ts';

/** The agent may be allowed this command without a prompt, so it must not get more from it than from a Read. */
function mayAgentRead(path: string, terminal: Terminal): boolean {
  const { repo, tree } = situationAt(terminal);
  const within = (folder: string): string | undefined =>
    ifPresent(() => relativeInside(realpathSync.native(folder), realpathSync.native(path)));
  return (
    tree.locate(path) !== undefined ||
    within(join(repo.stateDir, STATE_FOLDER)) !== undefined ||
    /^[^/]+\/[^/]+\/tool-results\/[^/]+$/.test(within(join(claudeDir(terminal.env), 'projects')) ?? '')
  );
}

function open(file: string, terminal: Terminal): AsyncIterable<Uint8Array> {
  const path = resolve(terminal.cwd, file);
  const stats = ifPresent(() => statSync(path));
  if (!stats) throw new Failure(`${file} does not exist`);
  if (stats.isDirectory()) throw new Failure(`${file} is a folder. Name a log file in it.`);
  if (isSecretFile(path.replaceAll('\\', '/'))) throw new Failure(`${file} is a file of secrets, not a log`);
  if (terminal.env.CLAUDECODE && !mayAgentRead(path, terminal)) {
    throw new Failure(
      `${file} is outside the repository or under a deny rule. \`cat FILE | skimline logs\` goes through the usual permissions.`,
    );
  }
  return piecesOf(path);
}

export default {
  summary: 'Give the cause out of a long log',
  readOnly: true,
  define(command, terminal) {
    command
      .argument('[file]', 'a log, plain or gzipped; stdin without one')
      .addOption(logBudget())
      .option('--json', 'print JSON')
      .action(async (file = '-', options) => {
        if (file === '-' && process.stdin.isTTY) throw new Failure('Name a log file, or pipe one in.', 2);
        const { text, unchanged, ...sizes } = await distilStream(
          file === '-' ? process.stdin : open(file, terminal),
          {
            maxBytes: options.budget * BYTES_PER_TOKEN,
            source: file === '-' ? undefined : file,
          },
        ).catch((error: NodeJS.ErrnoException) => {
          throw error.code?.startsWith('Z_')
            ? new Failure(`${file} is a damaged gzip file: ${error.message}`)
            : error;
        });
        const data = { text, distilled: !unchanged, tokens: estimateTokens(text), ...sizes };
        if (options.json) report(terminal, options, data, () => text);
        else process.stdout.write(unchanged ?? text);
      });
  },
} satisfies CommandDefinition;
