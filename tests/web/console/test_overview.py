from tests.support.console import text_of
from tests.support.nights import event, page
from tests.support.sites import Reply


def test_a_new_installation_says_where_to_start(staff):
    shown = text_of(staff.get("/staff/"))
    assert "No sources yet" in shown
    assert "No mail server" in shown


def test_it_counts_what_the_last_night_did(nights, sites, staff):
    club, closed = sites({"/": page(event(30))}), sites({"/": Reply(403)})
    nights.add(club.url()), nights.add(closed.url())
    nights.sync()
    club.pages["/"] = page(event(30, eventStatus="EventCancelled"), event(60, "Pokal"), event(90, "Finale"))
    club.hits.clear(), closed.hits.clear()
    nights.next()
    context = staff.get("/staff/").context
    night = context["night"]
    assert (night.healthy, night.troubled, night.new, night.changed, context["coming"]) == (1, 1, 2, 1, 3)
    assert night.requests == len(club.hits) + len(closed.hits)
    assert [(tab.name, tab.waiting) for tab in context["waiting"]] == [("broken", 1)]
