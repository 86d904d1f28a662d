"""Tables whose first column names each row."""

from collections.abc import Container, Iterable, Sequence

import htpy as h


def table(
    headings: Sequence[h.Node], rows: Iterable[Sequence[h.Node]], *, look: str = "", marked: Container[int] = ()
) -> h.Element:
    # With a class, Material leaves the table alone; it would otherwise move it into a wrapper of its own.
    return h.table(class_=["pr-table", look])[
        h.thead[h.tr[[h.th(scope="col")[heading] for heading in headings]]],
        h.tbody[
            [
                h.tr(class_="pr-yours" if place in marked else None)[
                    h.th(scope="row")[name], [h.td[cell] for cell in cells]
                ]
                for place, (name, *cells) in enumerate(rows)
            ]
        ],
    ]
