import type { Format } from '../line.ts';

/** mypy, and the linters that print as it does: Pyright, Ruff and Flake8. */
export const mypy: Format = {
  roles: {
    tally: /^Success: no issues found|^All checks passed!/,
    detail: /^\S+\.pyi?:\d+(?::\d+)?: note: /,
    error: /^\s*\S+\.pyi?:\d+(?::\d+)?(?:: error:| - error:|: [A-Z]{1,4}\d{3,4}\b)/,
  },
};
