"""Reading the w and b of a custom loop, in any container and of any numeric type."""

from fractions import Fraction

from perceptron import Hyperplane, Run
from tests.run_support import make_margin_rule, record_run, snapshot_run
from tests.support import (
    THREE_POINT_DATASET,
    TestCase,
    get_parameters,
    import_or_skip,
    train_model,
)


class TestParameterReader(TestCase):
    def test_arrays_modified_in_place_are_copied(self):
        np = import_or_skip("numpy")
        X, y = map(np.array, THREE_POINT_DATASET)
        for dtype, rate in [(int, 1), (float, 1.0), ("float32", 0.5)]:
            with self.subTest(dtype=dtype, rate=rate):
                w = np.zeros(2, dtype)
                b = np.zeros((), dtype)
                run = Run(Hyperplane(w, b), X, y)
                for _ in range(9):
                    for row in np.arange(3):
                        if y[row] * (w @ X[row] + b) <= 0:
                            w += rate * y[row] * X[row]
                            b += rate * y[row]
                        run.record(row, w, b)
                    if run.pass_was_clean(w, b):
                        break
                _, expected_run = train_model(*THREE_POINT_DATASET, rate=rate)
                self.assertEqual(snapshot_run(run), snapshot_run(expected_run))

    def test_fraction_parameters_promote_result_type(self):
        rule = make_margin_rule(0, lambda _: Fraction(1, 3))
        run = record_run(*THREE_POINT_DATASET, rule)
        expected = [Fraction(1, 3)] * 2, Fraction(-1)
        self.assertEqualWithType(get_parameters(run.hyperplane), expected)

    def test_equal_value_of_another_type_is_not_an_update(self):
        run = Run(Hyperplane([1, 0.5], 0), *THREE_POINT_DATASET)
        for w in [(1.0, 0.5), [Fraction(1), Fraction(1, 2)], [1, 0.1 + 0.2 + 0.2]]:
            with self.subTest(w=w):
                run.record(0, w, 0.0)
                self.assertEqual(run.updates, 0)
                self.assertEqual(run.passes, 1)
