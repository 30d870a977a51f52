from memory_backlog.planning.tracker import Site


def test_only_a_site_with_no_address_is_local():
    assert Site("widgets").is_local
    assert not Site("acme/widgets", "main", "https://example.com/acme/widgets").is_local
