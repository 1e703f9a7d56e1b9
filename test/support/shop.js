import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { scratch } from './scratch.js';

export const SHOP = {
  'shop/cart.py': `from shop.tax import tax_rate


class Cart:
    """A customer's basket."""

    def add_item(self, item):
        self.items.append(item)

    def compute_total(self, country):
        subtotal = sum(item.price for item in self.items)
        return round(subtotal * (1 + tax_rate(country)), 2)
`,
  'shop/tax.py': `RATES = {"de": 0.19}


def tax_rate(country):
    if country not in RATES:
        raise ValueError("no tariff is known for this destination")
    return RATES[country]
`,
  'shop/refunds.py': `def issue_refund(order, gateway):
    return gateway.reverse_charge(order.payment_id)
`,
  'web/session.ts': `export function renewSessionCookie(cookie: string): string {
  return cookie + '; Max-Age=3600';
}
`,
  'tests/test_cart.py': `from shop.cart import Cart


def test_empty_basket():
    assert Cart().compute_total("de") == 0
`,
  'docs/deploying.md': '# Deploying\n\nText.\n\n## Rolling back a release\n\nPromote the previous image.\n',
};

/** No hook or look-up starts a background refresh, so a test sees the index exactly as it left it. */
export const NO_REFRESH = { env: { SKIMLINE_INDEX: '0' } };

/** Adds to a scratch repository what tests of the index and the ranker ask of it. */
export function searchable(repo) {
  return Object.assign(repo, {
    index(options) {
      const { status, stderr } = repo.cli(['index'], options);
      expect([status, stderr]).toEqual([0, '']);
      return repo;
    },
    candidates: (text, options) =>
      repo.json(['query', text, '--limit', '40'], { ...NO_REFRESH, ...options }).candidates,
    paths: (text, options) => repo.candidates(text, options).map(({ path }) => path),
    hint: (prompt, fields, options = NO_REFRESH) =>
      repo.hook('UserPromptSubmit', { prompt, ...fields }, options)?.hookSpecificOutput?.additionalContext,
    errors: () =>
      existsSync(join(repo.stateDir, 'errors.log')) ? repo.read(join(repo.stateDir, 'errors.log')) : '',
  });
}

export function shop(more = {}, options) {
  return searchable(scratch({ ...SHOP, ...more }, options)).index();
}

/** For what a background refresh brings about. */
export const eventually = (look) => expect.poll(look, { timeout: 60_000, interval: 200 });
