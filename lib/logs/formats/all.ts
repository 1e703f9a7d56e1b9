import type { Format } from '../line.ts';
import { c } from './c.ts';
import { cargo } from './cargo.ts';
import { docker } from './docker.ts';
import { eslint } from './eslint.ts';
import { githubActions } from './github-actions.ts';
import { goTrace } from './go-trace.ts';
import { go } from './go.ts';
import { jest } from './jest.ts';
import { jsonLines } from './json-lines.ts';
import { jvmTrace } from './jvm-trace.ts';
import { maven } from './maven.ts';
import { mypy } from './mypy.ts';
import { nodeTrace } from './node-trace.ts';
import { packages } from './packages.ts';
import { pytest } from './pytest.ts';
import { pythonTrace } from './python-trace.ts';
import { rustTrace } from './rust-trace.ts';
import { tsc } from './tsc.ts';

/** Those that wrap the output of others come first. */
export const FORMATS: readonly Format[] = [
  githubActions,
  docker,
  c,
  cargo,
  eslint,
  goTrace,
  go,
  jest,
  jsonLines,
  jvmTrace,
  maven,
  mypy,
  nodeTrace,
  packages,
  pytest,
  pythonTrace,
  rustTrace,
  tsc,
];
