"""The rules that results link to."""

from pyrules.widgets.core.memory import RuleLink

CHECK = RuleLink("How checks work", "rolls/checks/#making-a-check")
CRITICALS = RuleLink("About criticals", "rolls/checks/#criticals")
EXTRA_DICE = RuleLink("Why more dice?", "rolls/hard-checks/#extra-dice")
SEVERAL = RuleLink("Several successes", "rolls/hard-checks/#several-successes")
HELP = RuleLink("How help works", "rolls/hard-checks/#help")
SAVE = RuleLink("How saves work", "rolls/saves/#making-a-save")
SKILL = RuleLink("How skills work", "rolls/skills/#rolling-a-skill")
CONTEST = RuleLink("How contests work", "rolls/contests/#highest-success")
PLAYABLE = RuleLink("Playable sets", "characters/create/#playable")
SWAP = RuleLink("The swap", "characters/create/#swap")
ATTACK = RuleLink("How attacks work", "rolls/modifiers/#attacks")
MODIFIER = RuleLink("Adding a modifier", "rolls/modifiers/#other-rolls")
MORALE = RuleLink("How morale works", "characters/retainers/#morale")
