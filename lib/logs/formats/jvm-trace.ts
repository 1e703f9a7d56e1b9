import type { Format } from '../line.ts';

export const jvmTrace: Format = {
  roles: {
    library:
      /^\s+at (?:\S+\/)?(?:javax?|jakarta|jdk|sun|com\.sun|kotlinx?|scala|groovy|junit|reactor|io\.netty|org\.(?:junit|testng|mockito|gradle|apache|springframework|hibernate|eclipse|codehaus))\.|^\s+\.\.\. \d+ (?:more|common frames omitted)$/,
    error: /^\s*Suppressed: [\w.$]+/,
  },
};
