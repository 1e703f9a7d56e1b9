import type { Format } from '../line.ts';

/** Maven and Gradle. */
export const maven: Format = {
  roles: {
    noise:
      /^\[(?:INFO|ERROR|WARNING)\](?: -*)?$|^\[INFO\] Download(?:ing|ed) |^Progress \(\d\)|^\[ERROR\] (?:To see the full stack|Re-run Maven|For more information about|\[Help \d\]|-> \[Help|Please refer to)|^> Task \S+(?: UP-TO-DATE| NO-SOURCE| FROM-CACHE| SKIPPED)?$|^> Run with --|^> Get more help/,
    heading: /^(?!.*Tests run:).* <<< (?:FAILURE|ERROR)!$|^\* What went wrong:$/,
    error: /^e: \S+\.kts?:/,
  },
};
