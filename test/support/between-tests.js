import { setImmediate } from 'node:timers/promises';
import { afterEach } from 'vitest';

// Most tests wait for processes synchronously. Without a pause, the runner's own messages time out in a long file.
afterEach(() => setImmediate());
