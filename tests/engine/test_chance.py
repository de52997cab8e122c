import hashlib
from collections import Counter

from engine.chance import SEED_LIMIT, derive_seed, new_seed, seed_hash, shuffled


def test_shuffles_are_pinned_because_stored_games_depend_on_them():
    assert shuffled(range(10), 7, "deck") == [0, 7, 1, 6, 2, 3, 4, 5, 9, 8]
    assert shuffled(range(10), SEED_LIMIT - 1, "deck", 3) == [5, 8, 4, 7, 6, 2, 9, 0, 1, 3]
    assert derive_seed(7, "sample") == 0x36F62A804559FE44556958ABB6FC7F6


def test_the_seed_hash_is_sha256_of_sixteen_big_endian_bytes():
    assert seed_hash(258) == hashlib.sha256(bytes(14) + b"\x01\x02").hexdigest()


def test_each_seed_deck_and_number_has_its_own_order():
    keys = [(1, "a", 0), (2, "a", 0), (1, "b", 0), (1, "a", 1)]
    orders = {tuple(shuffled(range(30), *key)) for key in keys}
    assert len(orders) == 4
    assert all(sorted(order) == list(range(30)) for order in orders)


def test_all_orders_are_about_as_likely():
    counts = Counter(tuple(shuffled("abcd", seed, "deck")) for seed in range(4800))
    chi_squared = sum((count - 200) ** 2 / 200 for count in counts.values())
    assert len(counts) == 24
    assert chi_squared < 49.7  # The 99.9th percentile with 23 degrees of freedom.


def test_short_decks_shuffle():
    assert (shuffled([], 1, "deck"), shuffled("a", 1, "deck")) == ([], ["a"])


def test_new_seeds_differ():
    assert len({new_seed() for _ in range(5)}) == 5
