"""A conversation as a graph and in time order, and the updates of those that are tracked."""

from sour.service.library import Library
from sour.service.views.manager import MenuItem, Params, view
from sour.views.graphs import Branch, Drawing, Node, fair_shares, star
from sour.views.rendering import manager_address, render
from sour.views.wording import page_name, site
from sour_schema.conversations import Conversation, GetConversation, ListTracked, ListUpdates, Voice
from sour_schema.limits import MAX_RESULTS
from sour_schema.views import View

_ROWS = 12
_VOICES = 50


def _branch(heading: str, voices: list[Voice], total: int, rows: int, arrow: str) -> Branch:
    """Each node leads to the conversation around it. A line has the colour of its kind of link."""
    nodes = [
        Node(
            page_name(one.url, one.title),
            manager_address(view="conversation", page=one.url),
            one.url,
            "tracked" * one.tracked,
            "" if one.read else "unread",
            "" if not arrow else "Member Of" if one.own_site else "Part Of",
        )
        for one in voices[:rows]
    ]
    count = f"{len(nodes)} of {total:,}" if total > len(nodes) else f"{total:,}"
    return Branch(f"{heading} · {count}", "", nodes, arrow)


def _drawing(found: Conversation, *, narrow: bool) -> Drawing:
    name = page_name(found.url, found.title)
    centre = Node(name, manager_address(page=found.url), found.url, site(found.url))
    out, beside = fair_shares([len(found.outbound), len(found.same_site)], _ROWS - 1)
    left = [_branch("Talked about by", found.inbound, found.inbound_total, _ROWS, "in")]
    right = [
        _branch("Talks about", found.outbound, found.outbound_total, out, "out"),
        _branch("On its site", found.same_site, found.same_site_total, beside, ""),
    ]
    return star(centre, left, right, narrow=narrow)


@view("conversation", under="conversations")
def conversation(library: Library, params: Params) -> View:
    limit = params.number("limit", most=MAX_RESULTS) or _VOICES
    found = library.answer(GetConversation(params["page"].strip(), limit))
    itself = Voice(found.url, found.title, found.date)
    turns = [("out", one) for one in found.outbound] + [("self", itself)]
    turns += [("in", one) for one in reversed(found.inbound)]
    has_more = limit < min(max(found.inbound_total, found.outbound_total), MAX_RESULTS)
    return render(
        "conversation",
        page_name(found.url, found.title),
        found=found,
        drawing=_drawing(found, narrow=params.narrow),
        turns=sorted((turn for turn in turns if turn[1].date), key=lambda turn: turn[1].date or 0),
        more=has_more and params.address(limit=min(5 * limit, MAX_RESULTS)),
    )


@view("conversations", MenuItem(45, "Conversations", "v"))
def conversations(library: Library, params: Params) -> View:
    updates = library.answer(ListUpdates(with_read=bool(params["all"])))
    tracked = library.answer(ListTracked())
    return render("conversations", "Conversations", updates=updates, tracked=tracked, params=params)
