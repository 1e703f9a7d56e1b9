import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const EDGES = ['hooks', 'commands', 'installer', 'evals'];
const FEATURES = ['rank', 'views', 'logs', 'ledger', 'memory', 'audit', 'apply'];
const FOUNDATIONS = ['host', 'repo', 'syntax', 'index'];

function mayNotImport(folders, forbidden) {
  const pattern = {
    regex: `^(\\.\\./)+(${forbidden.join('|')})/`,
    message: 'Imports point one way: edges, then features, then foundations.',
  };
  return {
    files: folders.map((folder) => `lib/${folder}/**`),
    rules: { 'no-restricted-imports': ['error', { patterns: [pattern] }] },
  };
}

export default defineConfig(
  { ignores: ['dist', '**/.cache', '**/fixtures'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  mayNotImport(FEATURES, EDGES),
  mayNotImport(FOUNDATIONS, [...EDGES, ...FEATURES]),
);
