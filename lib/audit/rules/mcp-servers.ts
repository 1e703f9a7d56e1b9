import { membersAt } from '../json-file.ts';
import { ASSUMED_TOKENS, type Leak, type Rule } from '../rule.ts';

const FILES = ['.mcp.json', '.cursor/mcp.json', '.gemini/settings.json', '.vscode/mcp.json'];

export const mcpServers: Rule = {
  id: 'mcp-servers',
  summary: 'MCP servers swell the opening context',
  severity: 'warning',
  per: 'turn',
  grows: true,
  check: (snapshot, { maxMcpServers: limit }) =>
    FILES.flatMap((path): Leak[] => {
      const servers = membersAt(snapshot.read(path), [
        path.startsWith('.vscode') ? 'servers' : 'mcpServers',
      ]).filter(({ value }) => value.disabled !== true);
      if (servers.length <= limit) return [];
      return [
        {
          path,
          line: servers[limit]!.line,
          subject: path,
          tokens: servers.length * ASSUMED_TOKENS.mcpServer,
          message: `${servers.length} MCP servers add their tools and instructions to every request; the limit is ${limit}.`,
          fix: "Keep those that most tasks need. Move the rest to a subagent, or to their users' own settings.",
        },
      ];
    }),
};
