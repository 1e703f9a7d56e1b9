import type { Role } from '../../index/roles.ts';
import { each, type Signal } from './signal.ts';

const is = (...roles: Role[]): Signal => each(({ file }) => roles.includes(file.role));

/** For files of these roles: whether the prompt's title speaks of their kind. */
function askedFor(words: RegExp, ...roles: Role[]): Signal {
  return (search) => {
    const isAsked = words.test(search.prompt.title);
    return search.contenders.map(({ file }) => Number(isAsked && roles.includes(file.role)));
  };
}

const TESTS =
  /\b(?:test(?:s|ing|ed|cases?)?|specs?|flak[ye]\w*|fixtures?|coverage|assert\w*)\b|_test|test_|\bTest[A-Z]/i;
const DOCS =
  /\b(?:docs?|document(?:ation|ed)?|readme|guide|tutorial|changelog|release notes?|links?|\w+\.(?:md|rst))\b/i;
const CONFIG =
  /\b(?:ci|workflows?|actions?|dependenc\w+|deps|upgrade|pin|lint(?:er|ing)?|build|release|docker\w*|\w+\.(?:ya?ml|toml|json|xml|cfg))\b/i;

export const roleSignals: Record<string, Signal> = {
  'is test': is('test'),
  'is example': is('example', 'vendored'),
  'is doc': is('doc'),
  'is changelog': is('changelog'),
  'is config': is('config'),
  'is other': is('other'),
  'tests asked for': askedFor(TESTS, 'test'),
  'docs asked for': askedFor(DOCS, 'doc', 'changelog', 'example'),
  'config asked for': askedFor(CONFIG, 'config'),
  'not source, asked how': askedFor(
    /^(?:how|where|why|what|which|explain)\b/i,
    'doc',
    'changelog',
    'test',
    'example',
    'config',
    'other',
  ),
  'not source, long report': each(({ file }, { prompt }) =>
    file.role === 'source' ? 0 : Math.log1p(prompt.wordCount) / 5,
  ),
  'comment share': each(({ record }) => record.commentCount / (record.lineCount + 5)),
  branches: each(({ record }) => Math.log1p(record.branchCount) / 5),
};
