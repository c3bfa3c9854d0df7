import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluster.errors import BadInput
from cluster.ledger import Cut
from cluster.storage import checkpoints
from cluster.storage.checkpoints import Checkpoint, Damaged, decode, encode
from gp.deme import Candidate, size

quickly = settings(derandomize=True, max_examples=60, deadline=None, database=None)

numbers = st.floats(allow_nan=False)
counts = st.integers(0, 2**63 - 1)


def tuples(elements):
    return st.lists(elements, max_size=3).map(tuple)


genomes = tuples(tuples(st.text(max_size=4) | numbers))
candidates = st.builds(Candidate, genomes, numbers, numbers, numbers, counts, counts)
cuts = st.builds(
    Cut,
    states=st.lists(st.binary(max_size=20), max_size=3),
    generation=counts,
    rounds=counts,
    turns=counts,
    in_transit=st.dictionaries(counts, tuples(tuples(genomes)), max_size=2),
    champion=st.none() | candidates,
    hall_of_fame=tuples(candidates).map(lambda famous: {size(one.genome): one for one in famous}),
)
configs = st.dictionaries(
    st.text(max_size=4), numbers | st.lists(st.text(max_size=4), max_size=2), max_size=3
)
any_checkpoint = st.builds(Checkpoint, configs, cuts, numbers)
SMALL = Checkpoint({"seed": 1}, Cut.first(2), 1.5)


@quickly
@given(any_checkpoint)
def test_a_checkpoint_reads_back_as_it_was(checkpoint):
    assert decode(encode(checkpoint)) == checkpoint


@quickly
@given(any_checkpoint, st.data())
def test_any_change_of_a_byte_is_noticed(checkpoint, data):
    changed = bytearray(encode(checkpoint))
    changed[data.draw(st.integers(0, len(changed) - 1))] ^= data.draw(st.integers(1, 255))
    with pytest.raises(Damaged):
        decode(bytes(changed))


def test_every_flipped_bit_and_every_cut_is_damage_and_never_a_newer_format():
    intact = encode(SMALL)
    flipped = [(int.from_bytes(intact) ^ 1 << bit).to_bytes(len(intact)) for bit in range(8 * len(intact))]
    for data in [*flipped, *(intact[:length] for length in range(len(intact))), intact + b"\0"]:
        with pytest.raises(Damaged):
            decode(data)


def test_a_newer_format_is_refused_and_not_passed_over(tmp_path):
    checkpoints.save(tmp_path, SMALL, keep=3)
    (tmp_path / "checkpoint-00000009.msgpack").write_bytes(encode(SMALL, checkpoints.FORMAT + 1))
    with pytest.raises(BadInput, match=r"00009\.msgpack has format 2.*Upgrade"):
        checkpoints.load(tmp_path)


def test_only_the_newest_are_kept(tmp_path):
    for generation in (1, 9, 10, 99_999_999, 100_000_000):
        checkpoints.save(tmp_path, SMALL._replace(cut=Cut([], generation)), keep=2)
    assert len(list(tmp_path.iterdir())) == 2
    assert checkpoints.load(tmp_path)[0].cut.generation == 100_000_000
