/** Words that steer a conversation. Any repository has some of them, and a match on them alone means nothing. */
const STEERING = new Set(
  `hi hello hey morning there thanks thank thx you please yes yeah yep ok okay sure no nope great good nice cool perfect
  awesome sounds looks work works worked fine right sorry wait stop go ahead on continue proceed keep going try again now
  just all done do commit push and that that's this it is to me so very much a lot let's how are what can`.split(
    /\s+/,
  ),
);

export function isSmallTalk(text: string): boolean {
  return (
    text.length <= 80 &&
    text
      .toLowerCase()
      .split(/[\s,.!?]+/)
      .every((word) => !word || STEERING.has(word))
  );
}
