import { posix } from 'node:path';
import { fieldsOf, listOf, stringOf, type StepOf } from '../../host/transcript.ts';
import { hashText } from '../../repo/text.ts';
import type { Tree } from '../../repo/tree.ts';

/** A path of any platform, so that a transcript from Windows replays anywhere. */
export function portablePath(path: string, cwd: string): string {
  const slashed = (text: string): string => text.replaceAll('\\', '/').replace(/^(\w):/, '/$1');
  return posix.resolve('/', slashed(cwd), slashed(path));
}

/** A past commit under the root that the transcript knew, with the file contents that the transcript shows on top. */
export class Overlay implements Tree {
  base: Tree | undefined;
  private readonly shown = new Map<string, string>();

  constructor(
    readonly root: string,
    private readonly isHidden: (path: string) => boolean,
  ) {}

  readonly locate = (path: string, cwd = this.root): string | undefined => {
    const name = posix.relative(portablePath(this.root, '/'), portablePath(path, cwd));
    return /^\.\.(?:\/|$)/.test(name) || (name && this.isHidden(name)) ? undefined : name;
  };

  readonly stat = (path: string): ReturnType<Tree['stat']> => {
    const text = this.shown.get(path);
    return text === undefined
      ? this.base?.stat(path)
      : { size: Buffer.byteLength(text), stamp: -1 - hashText(text) };
  };

  readonly read = (path: string): string | undefined => this.shown.get(path) ?? this.base?.read(path);

  private show(path: string, text: string): void {
    // An unchanged file keeps its stamp, so that its entry in the index stays good.
    if (text === this.base?.read(path)) this.shown.delete(path);
    else this.shown.set(path, text);
  }

  /** Takes the file as the call found it. */
  before({ tool, input, cwd }: StepOf<'call'>, response: unknown): void {
    const path = this.locate(stringOf(input.file_path), cwd);
    const { file, originalFile } = fieldsOf(response);
    const { content, startLine, numLines, totalLines } = fieldsOf(file);
    const text = tool === 'Read' && startLine === 1 && numLines === totalLines ? content : originalFile;
    if (path && typeof text === 'string' && text) this.show(path, text);
  }

  /** Takes the file as the call left it. */
  after({ tool, input, cwd }: StepOf<'call'>): void {
    const path = this.locate(stringOf(input.file_path), cwd);
    if (path && tool === 'Write') this.show(path, stringOf(input.content));
    let text = path && tool.endsWith('Edit') ? this.read(path) : undefined;
    if (!path || text === undefined) return;
    for (const { old_string, new_string, replace_all } of editsOf(input))
      text = text[replace_all ? 'replaceAll' : 'replace'](stringOf(old_string), () => stringOf(new_string));
    this.show(path, text);
  }
}

export function editsOf(input: Record<string, unknown>): Record<string, unknown>[] {
  return input.edits ? listOf(input.edits) : [input];
}
