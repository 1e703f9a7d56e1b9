import { constants, cpSync, existsSync, mkdirSync, realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { denyMatcher, denyPatterns } from '../repo/deny.ts';
import { Failure } from '../repo/failure.ts';
import { gitBytes } from '../repo/git.ts';
import type { Environment } from '../repo/home.ts';
import type { Repo } from '../repo/root.ts';
import { temporaryFolder } from '../repo/temporary.ts';
import { decodeText } from '../repo/text.ts';

export interface Change {
  path: string;
  /** Undefined for a file that is added, or deleted. */
  before: string | undefined;
  after: string | undefined;
}

export interface Edits {
  changes: Change[];
  patch: Buffer;
}

const DEPENDENCIES = /^(?:node_modules|vendor|\.?venv)$/;

/** A temporary git worktree that holds the user's files as they are now, with all that is not yet committed. */
export class Worktree implements Disposable {
  private readonly folder = temporaryFolder();
  readonly root: string;
  private start = '';

  constructor(
    private readonly repo: Repo,
    private readonly env: Environment,
  ) {
    this.root = join(this.folder.path, basename(repo.root));
  }

  /** Files under a deny rule stay out, so that the model cannot read them under another path. */
  fill(): void {
    const { repo, root } = this;
    if (!this.text(repo.root, ['rev-parse', '--revs-only', 'HEAD']))
      throw new Failure('The repository needs a first commit.');
    this.git(repo.root, ['worktree', 'add', '--quiet', '--detach', '--no-checkout', root, 'HEAD']);
    // The new worktree's index takes in the user's files, and theirs stays as it is.
    const ownIndex = [
      `--git-dir=${this.text(root, ['rev-parse', '--absolute-git-dir'])}`,
      `--work-tree=${repo.root}`,
    ];
    this.git(root, ['read-tree', 'HEAD']);
    this.git(repo.root, [...ownIndex, 'add', '--all']);
    const isDenied = denyMatcher(denyPatterns(repo, this.env));
    const denied = this.list(root, ['ls-files', '-z']).filter((path) => isDenied(`${repo.root}/${path}`));
    this.git(
      root,
      ['update-index', '--force-remove', '-z', '--stdin'],
      denied.map((path) => `${path}\0`).join(''),
    );
    this.start = this.text(root, ['write-tree']);
    this.git(root, ['checkout-index', '--all', '--index']);
  }

  /** All that changed since it was filled. */
  edits(): Edits {
    const { root, start } = this;
    this.git(root, ['add', '--all']);
    const end = this.text(root, ['write-tree']);
    const diff = ['diff-tree', '-r', '--no-renames', '--ignore-submodules', start, end];
    const fields = this.list(root, [...diff, '--name-status', '-z']);
    const textAt = (tree: string, path: string): string =>
      decodeText(this.git(root, ['cat-file', 'blob', `${tree}:${path}`]));
    const changes = fields.flatMap((status, at) => {
      if (at % 2 === 1) return [];
      const path = fields[at + 1]!;
      return {
        path,
        before: status === 'A' ? undefined : textAt(start, path),
        after: status === 'D' ? undefined : textAt(end, path),
      };
    });
    return { changes, patch: this.git(root, [...diff, '--patch', '--binary']) };
  }

  /** Copies and not links, since a check that reinstalls them would empty the user's own. */
  addDependencies(): void {
    const ignored = this.list(this.repo.root, [
      'ls-files',
      '-z',
      '--others',
      '--ignored',
      '--exclude-standard',
      '--directory',
    ]);
    for (const path of ignored
      .map((each) => each.replace(/\/$/, ''))
      .filter((each) => DEPENDENCIES.test(basename(each)))) {
      const [from, to] = [join(this.repo.root, path), join(this.root, path)];
      if (!existsSync(from)) continue;
      cpSync(realpathSync(from), to, {
        recursive: true,
        verbatimSymlinks: true,
        mode: constants.COPYFILE_FICLONE,
      });
    }
  }

  /** The same subfolder as the user is in. */
  folderFor(path: string): string {
    mkdirSync(join(this.root, path), { recursive: true });
    return join(this.root, path);
  }

  [Symbol.dispose](): void {
    try {
      if (existsSync(this.root)) this.git(this.repo.root, ['worktree', 'remove', '--force', this.root]);
    } finally {
      this.folder[Symbol.dispose]();
    }
  }

  private git(dir: string, args: string[], input?: string): Buffer {
    const output = gitBytes(dir, args, this.env, input);
    if (!output) throw new Failure('This command needs git on the PATH.');
    return output;
  }

  private text(dir: string, args: string[]): string {
    return this.git(dir, args).toString().trim();
  }

  private list(dir: string, args: string[]): string[] {
    return this.git(dir, args).toString().split('\0').filter(Boolean);
  }
}
