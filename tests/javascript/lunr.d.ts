/** What word-forms.js uses of the search library, which Material's worker has loaded. */
declare const lunr: {
  Token: new (word: string) => object;
  stemmer(token: object): object;
  stopWordFilter(word: string): string | undefined;
};
