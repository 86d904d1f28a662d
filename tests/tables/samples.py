def markdown(*lines):
    """A table from lines such as "1-3 | Rats". The first is its heading row."""
    rule = "|".join(["---"] * (lines[0].count("|") + 1))
    return "".join(f"|{line}|\n" for line in (lines[0], rule, *lines[1:])) + "\n"


def results(table, totals):
    """What each total gives, its cells joined by slashes."""
    return ["/".join(table.rows[table.row_number(total)].texts) for total in totals]
