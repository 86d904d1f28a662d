// Runs in Material's search worker. Material matches the start of a word, which switches its own stemmer off.
// So each word of a query is cut back here to the start that its other forms and spellings share.
{
  const QUERY = 2;
  const SHORTEST = 3;
  // The endings of armour and armor, recognise and recognize, defence and defense.
  const SPELLING = /(?<=\w{3}o)u?r$|(?<=\w{4}[iy])[sz]e?$|(?<=\w{3}en)[cs]e?$/;

  /** @param {string} word */
  const start = (word) => {
    const stem = String(lunr.stemmer(new lunr.Token(word)));
    // A stem need not be the start of its word: that of "saving" is "save".
    const differs = [...word].findIndex((letter, place) => letter !== stem[place]);
    return (differs < SHORTEST ? word : word.slice(0, differs)).replace(SPELLING, "");
  };

  addEventListener("message", ({ data: message }) => {
    if (message.type !== QUERY) return;
    /** @type {string} */
    const typed = message.data.toLowerCase().replace(/['’]\w*/g, "");
    // "Re-roll" is also tried as "reroll".
    const joined =
      typed
        .match(/\p{L}+-\p{L}+/gu)
        ?.join(" ")
        .replaceAll("-", "") ?? "";
    const words = `${typed} ${joined}`.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
    const telling = words.filter(lunr.stopWordFilter);
    const terms = telling.length ? telling : words;
    // A term with a weight matches only a whole word, so "con" finds Constitution's "CON" before "contests".
    const whole = terms.filter((word) => word.length <= SHORTEST + 1).map((word) => `${word}^3`);
    // In "level up", the "up" should not find "upgrade".
    const starts = terms.filter((word) => words.length === 1 || word.length >= SHORTEST).map(start);
    message.data = [...whole, ...starts].join(" ");
  });
}
