import numpy as np

from gp.novelty import NoveltySettings, blend, novelty

LINE = np.array([[0.0], [1.0], [3.0], [10.0]])


def test_novelty_is_the_mean_distance_to_the_nearest_others():
    assert novelty(LINE, np.empty((0, 1)), 2).tolist() == [2, 1.5, 2.5, 8]
    assert novelty(LINE, np.array([[10.0], [11.0]]), 2).tolist() == [2, 1.5, 2.5, 0.5]
    assert novelty(LINE[:2], np.empty((0, 1)), 15).tolist() == [1, 1]


def test_the_weight_moves_selection_from_fitness_to_novelty():
    fitness = np.array([400.0, 300, 200, 100])
    appeals = [blend(fitness, LINE, None, NoveltySettings(weight=w, neighbours=1))[0] for w in (0, 0.5, 1)]
    assert appeals[0].tolist() == fitness.tolist()
    assert appeals[2].tolist() == [100, 100, 150, 400]
    assert appeals[1].tolist() == [250, 200, 175, 250]


def test_novelty_still_selects_where_fitness_is_flat():
    assert blend(np.zeros(4), LINE, None, NoveltySettings(weight=0.1))[0].argmax() == 3


def test_the_archive_takes_the_most_novel_and_drops_the_oldest():
    settings, archive = NoveltySettings(weight=1, neighbours=1, archive=3, archived=1), None
    for shift in range(0, 500, 100):
        _, archive = blend(np.zeros(4), LINE + shift, archive, settings)
    assert archive == [[210], [310], [410]]
    assert blend(np.zeros(4), LINE, archive, NoveltySettings(archive=0))[1] == []
