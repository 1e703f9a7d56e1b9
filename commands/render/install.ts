import type { Finding } from '../../installer/doctor/finding.ts';
import type { FileChange } from '../../installer/summary.ts';
import { inline } from '../../lib/host/block.ts';
import { counted } from '../../lib/host/figures.ts';

export interface InstallReport {
  /** The repository's root, or null for a global install. */
  root: string | null;
  files: FileChange[];
  notes: string[];
}

export interface Installed extends InstallReport {
  agents: string[];
  hooks: string[];
  slashCommands: string[];
  runtime: string;
  indexedFiles?: number;
}

const place = (root: string | null): string => (root ? `in ${root}` : 'for every repository');
const row = (label: string, value: string): string[] => (value ? [`  ${label.padEnd(9)}${value}`] : []);

function render(heading: string, rows: string[], { files, notes }: InstallReport): string {
  const changes = files.flatMap(({ action, path }) => row(action, path));
  return [heading, ...changes, ...rows, ...notes.flatMap((note) => ['', note])].map(inline).join('\n');
}

export function renderInstall(report: Installed): string {
  const { root, files, agents, hooks, slashCommands, runtime, indexedFiles } = report;
  const rows = [
    row('Agents', agents.join(', ')),
    row('Hooks', hooks.join(', ')),
    row('Commands', slashCommands.join(' ')),
    row('Runtime', runtime),
    row('Index', indexedFiles === undefined ? '' : counted(indexedFiles, 'file')),
  ];
  return render(
    `Skimline is ${files.length > 0 ? 'installed' : 'up to date'} ${place(root)}.`,
    rows.flat(),
    report,
  );
}

export function renderUninstall(report: InstallReport): string {
  const verb = report.files.length > 0 ? 'Removed Skimline' : 'There was nothing of Skimline to remove';
  return render(`${verb} ${place(report.root)}.`, [], report);
}

export function renderDryRun({ diff, notes }: { diff: string; notes: string[] }): string {
  const lines = diff ? diff.split(/\r?\n/) : ['No settings would change.'];
  return [...lines, '', ...notes]
    .map((line) => line.split('\t').map(inline).join('\t'))
    .join('\n')
    .trimEnd();
}

export function renderFindings({ findings }: { findings: Finding[] }): string {
  return findings
    .map(({ status, check, detail }) => `${status.padEnd(5)} ${check.padEnd(9)} ${inline(detail)}`)
    .join('\n');
}
