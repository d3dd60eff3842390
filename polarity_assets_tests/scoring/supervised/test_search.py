import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge as PlainRidge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVR

from polarity_assets.scoring.supervised.folds import assign_folds, inner_folds, rows_in
from polarity_assets.scoring.supervised.learners import KernelRidge, Nystroem, SupportVectors
from polarity_assets.scoring.supervised.metric import cosine_interval, cosine_score
from polarity_assets.scoring.supervised.search import nested_search

DRAW = np.random.default_rng(0)
X = DRAW.normal(size=(80, 4))
Y = np.tanh(X[:, 0] * X[:, 1] + X[:, 2] + DRAW.normal(size=80) / 2) / 2
ALL = np.arange(80)
FOLDS = assign_folds(ALL // 2, 0)
GAMMAS, CS = (0.1, 0.15, 0.2), (3.0, 6.0)


def plain_ridge(gamma, c):
    return PlainRidge(alpha=1 / c, kernel="rbf", gamma=gamma)


def plain_svr(gamma, c):
    return SVR(C=c, gamma=gamma)


def search(kind, labels=Y):
    return nested_search(GAMMAS, CS, lambda gamma: kind(rbf_kernel(X, gamma=gamma), ALL, labels, FOLDS))


def test_each_outer_fold_has_five_inner_folds_that_cover_the_rest():
    for outer in range(10):
        assert len(inner_folds(outer)) == 5
        assert sorted([outer, *(fold for inner in inner_folds(outer) for fold in inner)]) == list(range(10))
    assert len({inner | {outer} for outer in range(10) for inner in inner_folds(outer)}) == 20


def test_a_group_stays_in_one_fold():
    assert (FOLDS[::2] == FOLDS[1::2]).all()
    assert np.bincount(FOLDS).tolist() == [8] * 10


@pytest.mark.parametrize(
    ("kind", "plain"), [(SupportVectors, plain_svr), (KernelRidge, plain_ridge), (Nystroem, plain_ridge)]
)
def test_held_out_predictions_are_those_of_a_refit(kind, plain):
    left_out, cs = frozenset((1, 7)), (0.1, 1.0, 100.0, 300.0)
    held = rows_in(FOLDS, left_out)
    [lines] = kind(rbf_kernel(X, gamma=1), ALL, Y, FOLDS).held_out([left_out], cs)
    expected = [plain(1, c).fit(X[~held], Y[~held]).predict(X[held]) for c in cs]
    np.testing.assert_allclose(lines, expected, atol=3e-3)


def test_the_search_equals_plain_nested_loops():
    def inner_score(outer, choice):
        predicted = np.zeros(80)
        for inner in inner_folds(outer):
            training, testing = ~rows_in(FOLDS, inner | {outer}), rows_in(FOLDS, inner)
            predicted[testing] = plain_ridge(*choice).fit(X[training], Y[training]).predict(X[testing])
        return cosine_score(Y[outer != FOLDS], predicted[outer != FOLDS])

    grid = [(gamma, c) for gamma in GAMMAS for c in CS]
    scores = np.array([[inner_score(outer, choice) for choice in grid] for outer in range(10)])
    assert len(set(scores.argmax(axis=1))) > 1
    found = search(KernelRidge)
    for outer in range(10):
        held = outer == FOLDS
        model = plain_ridge(*grid[scores[outer].argmax()]).fit(X[~held], Y[~held])
        np.testing.assert_allclose(found.predictions[held], model.predict(X[held]), atol=1e-8)
    assert (found.kernels, found.c) == grid[scores.mean(axis=0).argmax()]
    final = plain_ridge(found.kernels, found.c).fit(X, Y)
    np.testing.assert_allclose(found.solution.weights, final.dual_coef_, atol=1e-8)


@pytest.mark.parametrize("kind", [SupportVectors, KernelRidge, Nystroem])
def test_a_folds_labels_do_not_reach_its_own_predictions(kind):
    held = FOLDS == 3
    before, after = search(kind).predictions, search(kind, np.where(held, -Y, Y)).predictions
    np.testing.assert_allclose(before[held], after[held], atol=1e-8)
    assert not np.allclose(before[~held], after[~held])


def test_the_cosine():
    assert cosine_score([1, 0], [0.2, 0.2]) == pytest.approx(0.5**0.5)
    assert cosine_score([1, -1], [0, 0]) == 0


def test_repeating_rows_within_their_groups_does_not_narrow_the_interval():
    low, high = cosine_interval(Y, X[:, 2], ALL)
    assert low < cosine_score(Y, X[:, 2]) < high
    assert cosine_interval(*(np.tile(each, 9) for each in (Y, X[:, 2], ALL))) == pytest.approx((low, high))
