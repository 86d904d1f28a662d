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
    const query = message.data.toLowerCase().replace(/['’]\w*/g, "");
    const words = query.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
    // In "how do I climb", the "I" would find Intelligence.
    const telling = words.filter((word) => word.length > 1 && lunr.stopWordFilter(word));
    message.data = (telling.length ? telling : words).map(start).join(" ");
  });
}
