"""One Python serves every tab, and what goes wrong in one tab does not spread."""

import shutil

from playwright.sync_api import expect

from tests.browser.mishaps import AGES, BRAKKA, expect_failure, failure, roll, rolls, sent, stop_clock, until
from tests.browser.workers import PACKED_WASM, during_next_request, in_worker, open_workers, shared_workers

PAGE = "rolls/checks/"
HEAR_OF_WORK = """
const { addEventListener, start } = MessagePort.prototype;
MessagePort.prototype.start = function () {
  addEventListener.call(this, "message", ({ data }) => { window.beats = (window.beats ?? 0) + (data.busy ?? 0); });
  start.call(this);
};
"""


def tap_roll(reader):
    reader.widget("check").locator("[type=submit]").tap()


def test_tabs_and_reloads_share_one_python_and_another_release_has_its_own(reader, host, tmp_path):
    second = reader.open().another_tab().open(PAGE)
    (first_python,) = shared_workers(second)
    reader.page.close()
    roll(second, second.open(PAGE).widget("check"))
    assert shared_workers(second) == [first_python]
    assert sent(host, PACKED_WASM) == [PACKED_WASM]

    host.sites["/handbook/"] = shutil.copytree(host.sites["/handbook/"], tmp_path / "site")
    page = tmp_path / "site/rolls/saves/index.html"
    page.write_text(page.read_text("utf-8").replace('"offline": true', '"offline": false'), "utf-8")
    newer = second.another_tab().open("rolls/saves/")
    roll(newer, newer.widget("save"))
    roll(second, second.widget("check"))
    assert len(shared_workers(second)) == 2


def test_an_endless_request_is_cut_short_and_is_no_hang_to_the_tab_that_waits_behind_it(reader, host):
    open_workers(host)
    reader.page.context.add_init_script(HEAR_OF_WORK)
    other = stop_clock(reader.store(BRAKKA)).open(PAGE).another_tab().open(PAGE)
    python = shared_workers(reader)
    during_next_request(reader, "while True: pass")
    tap_roll(reader)
    until(other, lambda: other.page.evaluate("window.beats"))
    tap_roll(other)
    # Together, though not one by one, these waits are longer than the page's patience.
    for _ in range(2):
        heard = other.page.evaluate("beats")
        until(other, lambda heard=heard: other.page.evaluate("beats") > heard + 1)
        other.page.clock.fast_forward("00:08")
    expect_failure(reader.widget("check"), "took too long")
    expect(other.widget("check").locator(".pr-verdict")).to_be_visible()
    expect(failure(other.widget("check"))).to_be_hidden()
    assert shared_workers(reader) == python


def test_a_python_that_ends_or_hangs_is_replaced_for_every_tab_without_a_reload(reader, host):
    open_workers(host)
    other = stop_clock(reader.store(BRAKKA)).open(PAGE).another_tab().open(PAGE)

    # As when a phone reclaims its memory. The clock stands still, so no deadline has a part in this.
    in_worker(reader, "void setTimeout(close)")
    until(reader, lambda: not shared_workers(reader))
    for tab in (other, reader):
        roll(tab, tab.widget("check"))
    expect(reader.page.locator(".pr-failure:visible")).to_have_count(0)

    # Outside Python, where the worker cannot interrupt itself.
    during_next_request(reader, "js.eval('door.postMessage(0); for (;;);')")
    reader.page.evaluate("() => { new BroadcastChannel('tests').onmessage = () => { window.hasHung = true; }; }")
    tap_roll(reader)
    until(reader, lambda: reader.page.evaluate("window.hasHung"))
    reader.page.clock.fast_forward(AGES)
    expect_failure(reader.widget("check"), "stopped answering")
    for tab in (other, reader, other.another_tab().open(PAGE)):
        roll(tab, tab.widget("check"))
    assert len(rolls(reader)) == 5
    assert len(shared_workers(reader)) == 2
