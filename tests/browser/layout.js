// Evaluated in a page: a list of its layout faults.
() => {
  const all = (selector, parent = document) => [...parent.querySelectorAll(selector)];
  const isShown = (each) => each.checkVisibility({ visibilityProperty: true }) && !each.closest(".pr-unseen");
  const shown = (selector) => all(selector).filter(isShown);
  const named = (fault) => (each) => `${fault}: ${each.outerHTML.slice(0, 140)}`;
  const box = (each) => each.getBoundingClientRect();
  const style = (each) => getComputedStyle(each);
  const lines = (each) => {
    const range = new Range();
    range.selectNodeContents(each);
    return [...range.getClientRects()];
  };
  const FRAME = ":is(article, .md-header, .pr-news, .md-footer, .md-sidebar)";

  const brokenWords = (element) =>
    [...element.childNodes]
      .filter((node) => node instanceof Text)
      .flatMap((node) =>
        // Longer runs are addresses, which like code blocks have to break somewhere.
        [...node.data.matchAll(/(?<!\S)\S{2,20}(?!\S)/g)].flatMap((run) =>
          [...run[0].matchAll(/\p{L}{2,}/gu)].flatMap((word) => {
            const range = new Range();
            range.setStart(node, run.index + word.index);
            range.setEnd(node, run.index + word.index + word[0].length);
            return new Set([...range.getClientRects()].map(({ top }) => top)).size > 1 ? `broken word: ${run[0]}` : [];
          }),
        ),
      );

  const overflowsSideways = (each) => each.scrollWidth > each.clientWidth + 1;
  const isCut = (each) =>
    each.textContent.trim() &&
    each.clientWidth > 1 &&
    ((style(each).overflowX === "hidden" && overflowsSideways(each)) ||
      (style(each).overflowY === "hidden" && each.scrollHeight > each.clientHeight + 4));
  const pen = document.createElement("canvas").getContext("2d");
  const hidesItsText = (field) => {
    const { font, paddingLeft, paddingRight } = style(field);
    pen.font = font;
    const text = field.selectedOptions?.[0]?.label ?? (field.value ? "" : field.placeholder);
    return pen.measureText(text).width > field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) + 1;
  };

  const scrollers = shown("article *").filter(
    (each) => /auto|scroll/.test(style(each).overflowX) && overflowsSideways(each),
  );
  const isScrolled = (each) => scrollers.some((scroller) => scroller.contains(each));
  const sticksOut = (each) => !isScrolled(each) && box(each).right > box(each.closest("form, article")).right + 1;

  const saysItScrolls = (each) => getComputedStyle(each, "::before").content.includes("Scroll sideways");
  const isLoud = (badge) => style(badge).fontWeight > 400 || parseFloat(style(badge).fontSize) > 12;
  const close = shown(".pr-toast > .pr-button").map(box)[0];
  const underClose = (line) => close && line.right > close.left && line.bottom > close.top;
  // A mix's parts are words in a sentence, and as tall as its lines.
  const targets =
    "pyrules-widget :is(button:not(.pr-part), input, select, summary, .pr-button), .pr-anchor, .pr-toggle";
  return [
    document.documentElement.scrollWidth > document.documentElement.clientWidth ? ["sideways scroll"] : [],
    shown("article :is(table, pre)").filter(sticksOut).map(named("sticks out")),
    shown(`${FRAME} :not(option, textarea, pre *)`).flatMap(brokenWords),
    shown(`${FRAME} :not(input, textarea, select, svg, svg *)`).filter(isCut).map(named("cut")),
    shown("article :is(input[placeholder], select)").filter(hidesItsText).map(named("cut")),
    scrollers
      .filter((each) => !each.matches("textarea") && !style(each).backgroundAttachment.includes("local"))
      .map(named("scrolls unannounced")),
    shown(".pr-toast .pr-result")
      .filter((each) => lines(each).some(underClose))
      .map(named("covered")),
    shown(".pr-origin").filter(isLoud).map(named("loud badge")),
    shown("article *")
      .filter((each) => saysItScrolls(each) && !scrollers.includes(each))
      .map(named("false hint")),
    shown(targets)
      .filter((each) => Math.min(box(each).width, box(each).height) < 43.5)
      .map(named("small target")),
    shown("article :is(input, select, textarea)")
      .filter((each) => parseFloat(style(each).fontSize) < 16)
      .map(named("zooms on focus")),
  ].flat();
};
