// Preloaded, it kills the process at its DIE_AT-th change to the disk. A write is first torn at DIE_SHARE of its length.
const fs = process.getBuiltinModule('node:fs');

const WRITES = ['writeFileSync', 'writeSync'];
const OTHERS = [
  'renameSync',
  'rmSync',
  'rmdirSync',
  'unlinkSync',
  'symlinkSync',
  'utimesSync',
  'chmodSync',
  'fsyncSync',
];
let left = Number(process.env.DIE_AT);

for (const name of [...WRITES, ...OTHERS]) {
  const real = fs[name];
  fs[name] = (target, data, ...rest) => {
    if (--left !== 0) return real(target, data, ...rest);
    if (WRITES.includes(name)) {
      const torn = data.slice(0, Math.floor(data.length * Number(process.env.DIE_SHARE)));
      real(target, torn, ...(name === 'writeSync' ? [] : rest));
    }
    return process.kill(process.pid, 'SIGKILL');
  };
}
