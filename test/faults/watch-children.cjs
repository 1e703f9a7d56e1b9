// Preloaded, it notes in WATCH_FILE each program that is started, and whether its window is hidden.
const { appendFileSync } = process.getBuiltinModule('node:fs');
const children = process.getBuiltinModule('node:child_process');

for (const name of ['spawn', 'spawnSync']) {
  const real = children[name];
  children[name] = (program, args, options) => {
    appendFileSync(process.env.WATCH_FILE, `${options?.windowsHide ? 'hidden' : 'visible'} ${program}\n`);
    return real(program, args, options);
  };
}
