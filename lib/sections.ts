import { indexSettings } from './index/settings.ts';
import { sections as audit } from './audit/settings.ts';
import { sections as ledger } from './ledger/settings.ts';
import { sections as logs } from './logs/settings.ts';
import { sections as memory } from './memory/settings.ts';
import { sections as rank } from './rank/settings.ts';
import { sections as views } from './views/settings.ts';

/** Every section of skimline.json. */
export const sections = [indexSettings, rank, views, logs, ledger, memory, audit].flat();
