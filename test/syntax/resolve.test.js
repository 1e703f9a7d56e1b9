import { expect, test } from 'vitest';
import { createResolver, isResolverConfig } from '../../lib/syntax/resolve.ts';

/** `paths` are empty files; `configs` have content. */
function project(paths, configs = {}) {
  const read = (path) => (typeof configs[path] === 'object' ? JSON.stringify(configs[path]) : configs[path]);
  const resolver = createResolver({ paths: [...paths.split(/\s+/), ...Object.keys(configs)], read });
  return {
    ...resolver,
    find: (path, from, ...names) => resolver.resolve(path, { from, names }).files.join(' '),
  };
}

test('Python: packages, src layouts, relative imports and submodules', () => {
  const { find } = project(
    'src/shop/__init__.py src/shop/tax.py src/shop/json.py src/shop/api/__init__.py tools/yaml.py tools/run.py',
  );
  expect(find('tests/a.py', 'shop.tax', 'rate')).toBe('src/shop/tax.py');
  expect(find('tests/a.py', 'shop', 'tax', 'VERSION')).toBe('src/shop/tax.py src/shop/__init__.py');
  expect(find('src/shop/api/a.py', '..tax')).toBe('src/shop/tax.py');
  expect(find('src/shop/tax.py', '.', 'api', 'VERSION')).toBe(
    'src/shop/api/__init__.py src/shop/__init__.py',
  );
  expect(find('src/shop/tax.py', 'json')).toBe('');
  expect(find('src/shop/tax.py', 'yaml')).toBe('');
  expect(find('tools/run.py', 'yaml')).toBe('tools/yaml.py');
});

test('TypeScript: relative paths, output names and folders', () => {
  const { find } = project('index.js src/tax.ts src/ui.ts src/ui/index.tsx src/a.css');
  expect(
    ['./tax.js', './ui', './ui/', '..', './a.css?inline', '../../x', 'react'].map((from) =>
      find('src/a.ts', from),
    ),
  ).toEqual(['src/tax.ts', 'src/ui.ts', 'src/ui/index.tsx', 'index.js', 'src/a.css', '', '']);
});

test('TypeScript: paths, baseUrl and extends, with comments and a cycle', () => {
  const { find } = project('libs/tax/rate.ts web/src/money.ts', {
    'tsconfig.base.json':
      '{ // shared\n "extends": "./app/tsconfig.json", "compilerOptions": { "paths": { "@tax/*": ["libs/tax/*"], } } }',
    'app/tsconfig.json': { extends: '../tsconfig.base' },
    'web/jsconfig.json': { compilerOptions: { baseUrl: 'src' } },
  });
  expect(find('app/src/a.ts', '@tax/rate')).toBe('libs/tax/rate.ts');
  expect(find('web/src/ui/a.js', 'money')).toBe('web/src/money.ts');
  expect(find('web/src/ui/a.js', '@tax/rate')).toBe('');
});

test('TypeScript: workspace packages lead to their sources', () => {
  const { find } = project('packages/tax/src/main.ts packages/tax/src/zones/eu.ts', {
    'packages/tax/package.json': {
      name: '@shop/tax',
      exports: { '.': { import: './dist/main.js' }, './*': './dist/zones/*.js' },
      imports: { '#eu': './src/zones/eu.ts' },
    },
    'broken/package.json': '{ "name": ',
  });
  expect(find('app/a.ts', '@shop/tax')).toBe('packages/tax/src/main.ts');
  expect(find('app/a.ts', '@shop/tax/eu')).toBe('packages/tax/src/zones/eu.ts');
  expect(find('packages/tax/src/main.ts', '#eu')).toBe('packages/tax/src/zones/eu.ts');
});

test('Go: whole packages, in the innermost module', () => {
  const { resolve, find, siblings } = project('app.go tax/a.go tax/b.go tax/a_test.go tools/gen/a.go', {
    'go.mod': 'module example.com/shop/v2\r\n',
    'tools/go.mod': 'module example.com/tools\n',
  });
  expect(resolve('app.go', { from: 'example.com/shop/v2/tax' })).toEqual({
    files: ['tax/a.go', 'tax/b.go'],
    wholePackage: true,
  });
  expect(find('tax/a.go', 'example.com/shop/v2')).toBe('app.go');
  expect(find('app.go', 'example.com/tools/gen')).toBe('tools/gen/a.go');
  expect(find('app.go', 'example.com/other/tax')).toBe('');
  expect(siblings('tax/a.go')).toEqual(['tax/b.go']);
});

test('Rust: modules and workspace crates', () => {
  const { find } = project(
    'tax/src/lib.rs tax/src/zones.rs tax/src/zones/eu.rs cli/run.rs cli/args/mod.rs cli/args/flags.rs',
    {
      'tax/Cargo.toml': '[package]\nname = "shop-tax"',
      'Cargo.toml': '[[bin]]\npath = "cli/run.rs"',
      'broken/Cargo.toml': '[package',
    },
  );
  expect(find('tax/src/lib.rs', 'self::zones')).toBe('tax/src/zones.rs');
  expect(find('tax/src/zones/eu.rs', 'super::Zone')).toBe('tax/src/zones.rs');
  expect(find('tax/src/zones/eu.rs', 'crate::Rate')).toBe('tax/src/lib.rs');
  expect(find('cli/run.rs', 'shop_tax::zones::eu::Rate')).toBe('tax/src/zones/eu.rs');
  expect(find('cli/args/flags.rs', 'crate::args::Args')).toBe('cli/args/mod.rs');
  expect(find('cli/run.rs', 'std::io')).toBe('');
});

test('Java: classes, members, wildcards and the package of a test', () => {
  const [rate, zone] = ['src/main/java/shop/tax/Rate.java', 'src/main/java/shop/tax/Zone.java'];
  const { resolve, find, siblings } = project(`${rate} ${zone}`);
  expect(find('A.java', 'shop.tax.Rate.Kind.LOW')).toBe(rate);
  expect(resolve('A.java', { from: 'shop.tax.*' })).toEqual({ files: [rate, zone], wholePackage: true });
  expect(siblings('src/test/java/shop/tax/RateTest.java')).toEqual([rate, zone]);
});

test('PHP, Ruby, C and C#', () => {
  const { find } = project(
    'app/Tax/Rate.php boot.php lib/shop/tax.rb lib/shop/json.rb include/shop/tax.h src/Core/Tax/Rate.cs',
    {
      'composer.json': { autoload: { 'psr-4': { 'Shop\\': 'app/' } } },
      'src/Core/Core.csproj': '<RootNamespace>Shop</RootNamespace>',
    },
  );
  expect(find('app/A.php', 'Shop\\Tax\\Rate')).toBe('app/Tax/Rate.php');
  expect(find('app/A.php', '../boot.php')).toBe('boot.php');
  expect(find('spec/a.rb', 'shop/tax')).toBe('lib/shop/tax.rb');
  expect(find('lib/shop/tax.rb', './json')).toBe('lib/shop/json.rb');
  expect(find('lib/shop/tax.rb', 'json')).toBe('');
  expect(find('src/a.cc', 'shop/tax.h')).toBe('include/shop/tax.h');
  expect(find('src/A.cs', 'Shop.Tax')).toBe('src/Core/Tax/Rate.cs');
  expect(find('src/A.cs', 'Shop.Tax.Rate')).toBe('src/Core/Tax/Rate.cs');
});

test('names the files that change resolution', () => {
  expect(
    ['a/tsconfig.app.json', 'go.mod', 'a/B.csproj', 'a.json', 'my-package.json'].filter(isResolverConfig),
  ).toHaveLength(3);
});
