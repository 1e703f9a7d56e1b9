import { rmSync, statSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import type { Situation } from '../host/intervention.ts';
import type { Transcript } from '../host/transcript-files.ts';
import { Failure } from '../repo/failure.ts';
import { PRIVATE_FILE, stateFile } from '../repo/state.ts';
import { HANDOFF_LIFETIME_MS, handoffName, waitingHandoffs } from './delivery.ts';
import { gitState } from './git-state.ts';
import { MEMORY_VERSION } from './memories.ts';
import { packetOf } from './packet.ts';
import { progressOf, stepsUntil } from './progress.ts';
import { scrub } from './scrub.ts';

const REMARK_CHARS = 400;

function dropExpiredHandoffs({ repo, now }: Situation): void {
  for (const path of waitingHandoffs(repo)) {
    if (now - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? now) > HANDOFF_LIFETIME_MS)
      rmSync(path, { force: true });
  }
}

/** Leaves a packet for the conversation after the next /clear, and returns it. */
export function writeHandoff({ session, files }: Transcript, remark: string, situation: Situation): string {
  const { repo, env, now, settings } = situation;
  if (!settings.enabled('handoff'))
    throw new Failure('Handoffs are switched off, so /clear would not deliver one.');
  const progress = progressOf(stepsUntil(files[0]!, Infinity), session, situation);
  if (!progress.goal) throw new Failure('This conversation has nothing to hand off yet.');
  const all = { ...progress, remark: scrub(remark, REMARK_CHARS), git: gitState(situation) };
  const text = packetOf('Handoff from the previous conversation:', all)!;
  dropExpiredHandoffs(situation);
  const stored = JSON.stringify({ v: MEMORY_VERSION, at: now, text });
  writeFileAtomic.sync(stateFile(repo, handoffName(repo, env.CLAUDE_PID)), stored, { mode: PRIVATE_FILE });
  return text;
}
