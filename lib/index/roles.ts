import { languageOf } from '../syntax/language.ts';

export const ROLES = [
  'skipped',
  'source',
  'test',
  'example',
  'vendored',
  'doc',
  'changelog',
  'config',
  'other',
] as const;
export type Role = (typeof ROLES)[number];

const TEST =
  /(?:^|\/)(?:tests?|__tests?__|__mocks__|__snapshots__|testdata|specs?|e2e|fixtures?|[\w-]+[-_]tests?)\/|(?:^|\/)(?:test_[^/]*|conftest\.py|tests?\.\w+)$|[._-](?:tests?|spec|test-d)\.\w+$|[a-z\d]Tests?\.\w+$/;
const EXAMPLE = /(?:^|\/)(?:_?examples?|samples?|demos?|bench(?:es|marks?)?|docs?(?:_src)?|tutorials?)\//i;
const VENDORED = /(?:^|\/)(?:_?vendor(?:ed)?|third[-_]?party|bower_components)\//i;
const CHANGELOG =
  /(?:^|\/)(?:change(?:log|s)[^/]*|history|news|release[-_]?notes[^/]*)$|(?:^|\/)(?:releases|whats-?new|\.changeset)[/.]/i;
const DOC = /\.(?:mdx?|markdown|rst|txt|adoc)$|(?:^|\/)(?:README|LICENSE|AUTHORS)$/i;
const CONFIG =
  /\.(?:jsonc?|ya?ml|toml|ini|cfg|conf|xml|properties|gradle|mod|tf)$|(?:^|\/)(?:\.[^/]+|Dockerfile[^/]*|Makefile|requirements[^/]*\.txt|CMakeLists\.txt)$/i;
/** Code in a language that has no grammar here. */
const OTHER_SOURCE =
  /\.(?:kts?|swift|scala|dart|exs?|erl|hs|ml|lua|pl|r|jl|zig|clj|m|mm|vue|svelte|astro|sh|sql|pyx)$/i;
/** Java and its relatives name packages such as com/example, which say nothing of a file's role. */
const PACKAGE_FOLDERS = /(?<=src\/main\/(?:java|kotlin|scala)\/).*\//;

/** What a file is for, as far as its path tells. */
export function roleOf(fullPath: string): Role {
  const path = fullPath.replace(PACKAGE_FOLDERS, '');
  if (VENDORED.test(path)) return 'vendored';
  if (TEST.test(path)) return 'test';
  const language = languageOf(path);
  if ((language && language !== 'markdown') || OTHER_SOURCE.test(path))
    return EXAMPLE.test(path) ? 'example' : 'source';
  if (CONFIG.test(path)) return 'config';
  if (CHANGELOG.test(path)) return 'changelog';
  return DOC.test(path) ? 'doc' : 'other';
}
