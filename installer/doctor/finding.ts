/** One line of `doctor`. A failure means that Skimline does not work as installed. */
export interface Finding {
  status: 'ok' | 'warn' | 'fail';
  check: string;
  detail: string;
}

/** `ok(detail)`, `warn(detail)` and `fail(detail)` for one check. */
export function findingsOf(check: string): Record<Finding['status'], (detail: string) => Finding> {
  const maker = (status: Finding['status']) => (detail: string) => ({ status, check, detail });
  return { ok: maker('ok'), warn: maker('warn'), fail: maker('fail') };
}
