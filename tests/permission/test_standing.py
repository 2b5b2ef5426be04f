from hypothesis import given, settings
from hypothesis import strategies as st

from dogdays.permission.scope import Scope
from dogdays.permission.standing import Consent, Standing

addresses = st.builds(
    lambda host, path, query: f"https://{host}/{'/'.join(path)}{query}",
    st.sampled_from(["club.example", "www.club.example", "other.example"]),
    st.lists(st.sampled_from("ab"), max_size=3),
    st.sampled_from(["", "", "?id=1", "?id=1&x=2"]),
)
scopes = addresses.map(Scope.of)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(scopes, max_size=8), st.lists(st.builds(Consent, scopes, st.booleans()), max_size=8), addresses
)
def test_look_ups_agree_with_asking_every_scope(objections, consents, url):
    standing = Standing(tuple(objections), tuple(consents))
    assert standing.objection_to(url) is next((scope for scope in objections if scope.covers(url)), None)
    covering = [consent for consent in consents if consent.covers(url)]
    covering.sort(key=lambda consent: (len(consent.scope.segments), len(consent.scope.query)))
    assert standing.consent_for(url) is (covering[-1] if covering else None)


def test_nothing_covers_what_is_no_address():
    whole = Scope.of("club.example")
    standing = Standing((whole,), (Consent(whole),))
    assert (standing.objection_to("mailto:a"), standing.consent_for("mailto:a")) == (None, None)
