/** The headings of `skimline --help`, and the commands under each, in order. */
export const TOPICS = {
  'Set up': ['install', 'uninstall', 'doctor', 'plugin', 'index', 'status', 'demo'],
  'Find code': ['query', 'relevant', 'find', 'show', 'related', 'deps', 'hot'],
  'Read less': ['outline', 'squeeze', 'skeleton', 'logs', 'run'],
  'Count costs': ['savings', 'replay', 'dashboard', 'statusline', 'audit', 'eval'],
  Remember: ['remember', 'recall', 'timeline', 'forget', 'handoff', 'memory'],
  'Start Claude Code': ['strict', 'apply'],
};
