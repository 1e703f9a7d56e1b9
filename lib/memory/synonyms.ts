import { termOf } from '../index/words.ts';

/** Everyday words of programming that stand for each other. Nothing here belongs to one project. */
const GROUPS = `
add create introduce insert new
remove delete drop erase purge
clean cleanup prune tidy
change modify update edit alter
fix repair resolve solve
error failure fail exception crash panic
bug defect problem issue broken
slow performance speed latency fast
config configuration settings option preference
folder directory dir
docs documentation readme
auth authentication login signin
database db sql
repo repository
function method func
argument parameter param flag
check verify validate ensure
show display print render output
message text wording
log logging logger
start begin launch init initialize
stop end finish terminate exit
run execute invoke
save store persist write keep
read load fetch retrieve
find search lookup locate detect
move relocate extract
merge combine consolidate unify
split separate divide
duplicate copy repeated redundant
old legacy previous stale outdated
unused dead obsolete
undo revert rollback restore
retry attempt
limit cap maximum max
timeout deadline expire
concurrent parallel race simultaneous
hide redact mask
secret credential password token
choose pick select
skip ignore exclude
allow permit enable
block prevent forbid disable reject
release publish ship deploy
dependency library package
mock stub fake
flaky intermittent unstable
empty blank missing
id identifier
env environment
temp temporary tmp
image picture photo
money price amount currency
time date timestamp clock
email mail
user customer account
endpoint route api
comment feedback remark
`;

let groups: number[][] | undefined;

export function synonymsOf(term: number): number[] {
  groups ??= GROUPS.trim()
    .split('\n')
    .map((group) => group.split(' ').flatMap((word) => termOf(word) ?? []));
  return groups.filter((group) => group.includes(term)).flat();
}
