// Preloaded, it notes in WATCH_FILE each process that a hook leaves behind, and who holds the index's lock.
const fs = process.getBuiltinModule('node:fs');
const children = process.getBuiltinModule('node:child_process');

const { writeFileSync, rmSync } = fs;
const { spawn } = children;
const note = (pid, what) => writeFileSync(process.env.WATCH_FILE, `${pid} ${what}\n`, { flag: 'a' });

children.spawn = (...args) => {
  const child = spawn(...args);
  note(child.pid, 'spawned');
  return child;
};
fs.writeFileSync = (path, ...rest) => {
  if (String(path).endsWith('holder')) note(process.pid, 'locked');
  return writeFileSync(path, ...rest);
};
fs.rmSync = (path, ...rest) => {
  if (String(path).endsWith('holder')) note(process.pid, 'released');
  return rmSync(path, ...rest);
};
