import { join } from 'node:path';

export type Environment = Readonly<Record<string, string | undefined>>;

const onWindows = process.platform === 'win32';

export function homeDir(env: Environment): string {
  return (onWindows ? env.USERPROFILE : env.HOME) || process.getBuiltinModule('node:os').homedir();
}

/** Where Claude Code keeps the user's settings and transcripts. */
export function claudeDir(env: Environment): string {
  return env.CLAUDE_CONFIG_DIR || join(homeDir(env), '.claude');
}

/** Skimline's folder of the user: the runtime copy and what belongs to no single repository. */
export function dataDir(env: Environment): string {
  if (onWindows) return join(env.LOCALAPPDATA || join(homeDir(env), 'AppData', 'Local'), 'skimline');
  if (process.platform === 'darwin') return join(homeDir(env), 'Library', 'Application Support', 'skimline');
  return join(env.XDG_DATA_HOME || join(homeDir(env), '.local', 'share'), 'skimline');
}

export function userSettingsPath(env: Environment): string {
  return join(env.XDG_CONFIG_HOME || join(homeDir(env), '.config'), 'skimline', 'skimline.json');
}
