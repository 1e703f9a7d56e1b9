// The build makes one of these for each program that is started often. MAIN names its real bundle.
import { loadBundle } from '../lib/repo/bundles.ts';

declare const MAIN: string;

loadBundle(MAIN);
