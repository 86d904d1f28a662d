"""One journey in Chromium and, with --all-browsers, in Firefox and WebKit."""

import pytest

from tests.browser import engines

OTHERS = {"firefox": engines.firefox, "webkit": engines.webkit}

# Selenium's WebKit driver uses a deprecated part of Selenium.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


def pytest_generate_tests(metafunc):
    others = OTHERS if metafunc.config.getoption("--all-browsers") else ()
    metafunc.parametrize("tab", ["chromium", *others], indirect=True)


@pytest.fixture
def tab(request, tmp_path, monkeypatch):
    if request.param == "chromium":
        yield engines.PlaywrightTab(request.getfixturevalue("reader").page)
        return
    monkeypatch.setenv("SE_OFFLINE", "true")
    with OTHERS[request.param](tmp_path) as opened:
        yield opened


def saying(path, text):
    return f"{path}[contains(., '{text}')]"


def test_make_a_character_roll_a_dms_link_take_wounds_and_reload(tab, host):
    generator = "//*[@kind='generator']"
    tab.open(host.url + "characters/create/")
    tab.click(saying(f"{generator}//summary", "my own dice"))
    tab.type(f"{generator}//*[@name='scores']", "16 10 10 10 13 10")
    for step in ("Roll my scores", "Keep these", "Split", "Muscle", "Done"):
        tab.click(saying(f"{generator}//button", step))
    tab.type(f"{generator}//*[@name='name']", "Brakka")
    tab.click(saying(f"{generator}//button", "Save"))
    tab.see(saying(f"{generator}//*[@role='status']", "Brakka is ready"))
    tab.see(f"{generator}//*[@role='img'][contains(@aria-label, 'QR code')]")

    check = saying("//pyrules-widget[@kind='check']", "Bend the bars")
    tab.open(host.url + "rolls/hard-checks/?against=muscle&need=2&label=Bend+the+bars#several-successes")
    tab.see(saying(check, "Brakka"))
    tab.click(f"{check}//summary")
    tab.type(f"{check}//*[@name='faces']", "19 4 12")
    tab.click(f"{check}//*[@type='submit']")
    tab.see(saying(f"{check}//*[@role='status']", "4 and 12 are at or under 17"))

    constitution = saying("//*[@kind='sheet']//button", "Constitution")
    tab.click("//header//summary")
    tab.click(saying("//header//a", "Character sheet"))
    for left in (13, 12):
        tab.see(saying(constitution, left))
        tab.click("//button[starts-with(@aria-label, 'Lose a wound')]")
    tab.see(saying(constitution, "11 of 13"))
    tab.reload()
    tab.see(saying(constitution, "11 of 13"))
