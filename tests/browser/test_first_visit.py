"""A newcomer's first minutes."""

from playwright.sync_api import expect

from tests.browser.mishaps import sent
from tests.browser.playing import settle
from tests.browser.workers import NO_SHARED_WORKERS


def test_the_start_page_has_a_working_roller_on_its_first_screen(reader):
    roller = reader.open().widget("check")
    button = roller.get_by_role("button", name="Roll a d20")
    expect(button).to_be_in_viewport(ratio=1)
    button.tap()
    expect(roller.locator(".pr-die")).to_have_count(1)
    expect(roller.locator(".pr-verdict")).to_be_in_viewport()


def test_python_keeps_running_from_page_to_page(reader, host):
    """Even where it is the tab's own."""
    workers = []
    reader.page.add_init_script(NO_SHARED_WORKERS)
    reader.page.on("worker", lambda worker: workers.append(worker.url.rpartition("/")[2]))
    roller = reader.open().turn_to("rolls/saves/").widget("save")
    roller.locator("[type=submit]").tap()
    expect(roller.locator(".pr-verdict")).to_be_visible()
    assert workers.count("worker.js") == 1
    assert sum(path.endswith((".wasm", ".xz")) for path, _ in host.transfers) == 1


def test_pages_that_have_been_left_do_not_pile_up(reader):
    devtools = reader.open().page.context.new_cdp_session(reader.page)

    def nodes_after(paths):
        for path in paths:
            settle(reader.turn_to(path))  # A widget that is left before its odds are drawn is smaller.
        for _ in range(3):  # The page just left can outlive one collection.
            reader.page.request_gc()
        return devtools.send("Memory.getDOMCounters")["nodes"]

    tour = ["rolls/checks/", "rolls/hard-checks/", "dm/screen/"] * 3
    before = nodes_after(tour)
    kept_per_page = (nodes_after(tour) - before) / len(tour)
    assert kept_per_page < 1


def test_search_costs_nothing_until_it_is_opened(reader, host):
    reader.open()
    assert sent(host, "search_index.json") == []
    reader.page.get_by_role("button", name="Search", exact=True).tap()
    reader.page.locator(".md-search__input").press_sequentially("morale")
    expect(reader.page.locator(".md-search-result__link").first).to_be_visible()
