const STEPS = 16;

/** A function of 19 lines, and a blank one. */
function functionText(name) {
  const steps = Array.from(
    { length: STEPS },
    (_, step) => `    amount = amount * ${step + 2} + adjustment_for(amount, "${name}-${step}")`,
  );
  return [`def ${name}(amount):`, `    """Works out a price."""`, ...steps, '    return amount', ''].join(
    '\n',
  );
}

/** Python with `count` functions: `step_N` starts on line 20 × N + 1. The 31st is `round_refund`, on lines 601-619. */
export function largeModule(count = 50) {
  return Array.from({ length: count }, (_, at) =>
    functionText(at === 30 ? 'round_refund' : `step_${at}`),
  ).join('\n');
}

/** The payload of a finished whole-file Read. */
export function readOf(repo, file, input = {}) {
  const content = repo.read(file);
  const numLines = content.split('\n').length;
  return {
    tool_name: 'Read',
    tool_use_id: 'call-1',
    tool_input: { file_path: repo.path(file), ...input },
    tool_response: {
      type: 'text',
      file: { filePath: repo.path(file), content, numLines, startLine: 1, totalLines: numLines },
    },
  };
}

export function bashOf(command, stdout, more = {}) {
  const tool_response = { stdout, stderr: '', interrupted: false, ...more };
  return { tool_name: 'Bash', tool_use_id: 'call-1', tool_input: { command }, tool_response };
}

export const NO_REFRESH = { env: { SKIMLINE_INDEX: '0' } };
