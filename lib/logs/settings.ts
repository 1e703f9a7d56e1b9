import type { Section } from '../repo/settings.ts';

export const sections: Section[] = [];
