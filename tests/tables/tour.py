"""The tables' part of tests/widgets/tour.py."""

from tests.tables import campaign

PASTES = ("2-6 Ärger\n7-12 1d6 Ruhe", 'd2,A,B\n1,"x, y",z\n2,u,v', "| d6 | X |\n|-|-|\n| 1-3 | a |", "1\ta\n1\tb", "")


def visit(device):
    campaign.widget(device, "Mine", "bonus=1").submit().submit(faces="4").tap("Show each").submit(faces="9")
    campaign.widget(device, "Finds").tap("Roll each")
    campaign.widget(device, "Mood").submit().submit(score=16).tap("Show each")
    mix = campaign.widget(device, "mix").submit()
    mix.press(mix.buttons[1])
    box = device.open("paste-table")
    for text in PASTES:
        box.submit(table=text)
    device.open("table-picker").submit().tap("Pin").submit(table="mine/#mood").tap("Mine").tap("Unpin")
