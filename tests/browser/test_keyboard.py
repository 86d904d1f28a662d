"""The keyboard, the focus, what a screen reader is told, and motion."""

from playwright.sync_api import expect

from tests.browser.playing import submit

_WATCH_STATUSES = """() => {
  window.announced = [];
  const spoken = (node) => {
    const copy = node.cloneNode(true);
    for (const unseen of copy.querySelectorAll("[aria-hidden]")) unseen.remove();
    return copy.textContent.trim();
  };
  for (const region of document.querySelectorAll("[role=status], [role=alert], [aria-live]")) {
    const watcher = new MutationObserver(() => spoken(region) && announced.push(spoken(region)));
    watcher.observe(region, { childList: true, subtree: true, characterData: true });
  }
}"""


def tab_to(page, target, key="Tab"):
    for _ in range(80):
        page.keyboard.press(key)
        if target.evaluate("each => each === document.activeElement"):
            return
    raise AssertionError(f"Tab never reaches {target}")


def test_a_character_can_be_made_and_chosen_by_keyboard_alone(reader):
    page, generator = reader.page, reader.open("characters/create/").widget("generator")
    main = generator.locator("[type=submit]")
    tab_to(page, generator.get_by_text("Use my own dice or scores"))
    page.keyboard.press("Enter")
    tab_to(page, generator.locator("[name=scores]"))
    page.keyboard.type("15 10 12 9 13 11\n")
    expect(main).to_have_text("Keep these scores")
    expect(main).to_be_focused()
    page.keyboard.press("Enter")
    expect(main).to_have_text("Save my character")
    tab_to(page, generator.locator("[name=name]"), "Shift+Tab")
    page.keyboard.type("Mara\n")
    menu = page.locator(".pr-menu summary")
    expect(menu).to_contain_text("Mara")
    tab_to(page, menu, "Shift+Tab")
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_role("button", name="No character"))
    page.keyboard.press("Enter")
    expect(menu).to_contain_text("No character")
    expect(menu).to_be_focused()


def test_the_contents_open_and_close_by_keyboard(reader):
    page = reader.open().page
    opener = page.get_by_role("button", name="Contents")
    tab_to(page, opener)
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Start here")).to_be_focused()
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()
    expect(page.get_by_role("link", name="Start here")).to_be_hidden()


def test_a_roll_keeps_the_focus_and_is_announced_once_as_a_sentence(reader):
    page, roller = reader.page, reader.open("rolls/checks/?faces=7&score=12").widget("check")
    button = roller.locator("[type=submit]")
    page.evaluate(_WATCH_STATUSES)
    button.focus()
    page.keyboard.type("npsf")  # Material's shortcuts for other pages and the search.
    page.keyboard.press("Space")
    expect(roller.get_by_role("status")).to_contain_text("Success")
    expect(button).to_be_focused()
    assert page.evaluate("announced") == ["Success. 7 is at or under 12. How checks work"]


def test_a_glossary_term_explains_itself_on_focus(reader):
    page = reader.open("rolls/checks/").page
    page.locator("article abbr", has_text="DM").first.focus()
    expect(page.get_by_role("tooltip")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_be_hidden()


def test_dice_tumble_only_where_motion_is_welcome_and_each_roll_looks_new(reader):
    page, roller = reader.page, reader.open("rolls/checks/").widget("check")
    tumbles = []
    for number, motion in enumerate(("no-preference", "no-preference", "reduce"), 1):
        page.emulate_media(reduced_motion=motion)
        roller.locator("[type=submit]").click()
        expect(roller).to_have_css("counter-reset", f"roll {number}")
        tumble = roller.locator(".pr-die svg").evaluate("die => getComputedStyle(die).animationName")
        count = roller.locator(".pr-result").evaluate("panel => getComputedStyle(panel, '::after').content")
        assert "counter(roll)" in count
        tumbles.append(tumble)
    assert tumbles == ["pr-tumble-left", "pr-tumble-right", "none"]


def test_a_result_that_rolled_nothing_carries_no_roll_count(reader):
    roller = reader.open("rolls/hard-checks/").widget("check")
    counted = "panel => getComputedStyle(panel, '::after').content !== 'none'"
    expect(submit(roller, faces="1 2 3")).to_contain_text("success")
    assert roller.locator(".pr-result").evaluate(counted)
    expect(submit(roller, faces="", score=9, need=2)).to_contain_text("Impossible")
    assert not roller.locator(".pr-result").evaluate(counted)


def test_reaching_the_header_keeps_the_readers_place(reader):
    page = reader.open("rolls/checks/#bonus").page
    expect(page.locator("#bonus")).to_be_in_viewport()
    place = page.evaluate("scrollY")
    page.locator(".pr-menu summary").focus()
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_role("link", name="Roll log").first)
    assert page.evaluate("scrollY") == place
