/** A file that scripts/build.ts embeds as a string. */
declare module 'text:*' {
  const text: string;
  export default text;
}

/** Defined by scripts/build.ts, and absent when tests and evals run the sources. */
declare const BUNDLED: true | undefined;
