"""Containers as input: iterables, arrays, tensors, sparse matrices and data frames."""

import pickle
from collections import deque
from fractions import Fraction
from functools import partial
from itertools import product

from perceptron import Hyperplane, Perceptron, Run, accuracy, mistakes, separability, signs
from tests._input.support import InputTestCase
from tests.support import (
    AND_DATASET,
    THREE_POINT_DATASET,
    get_parameters,
    import_or_skip,
    train_model,
)

X, y = THREE_POINT_DATASET
COLUMNS = {"u": [3, 4, 1], "v": [3, 3, 1]}


def make_shape_variants(values):
    """Return `values` as a row and a column vector in each container, keyed by name."""
    np = import_or_skip("numpy")
    pandas = import_or_skip("pandas")
    variants = {}
    for shape, rows in [("row", [values]), ("column", [[value] for value in values])]:
        variants[f"{shape} list"] = rows
        variants[f"{shape} array"] = np.array(rows)
        variants[f"{shape} frame"] = pandas.DataFrame(rows)
        variants[f"{shape} list of arrays"] = list(np.array(rows))
    return variants


class ContainerTestCase(InputTestCase):
    def assertReadsShortDecimals(self, rows):
        """Assert that `rows`, [[0.1, 0.2]] as narrow floats, does not sum above 0.3."""
        self.assertEqual(Hyperplane([1, 1], -0.3).predict(rows), [-1])


class TestIterables(ContainerTestCase):
    def test_train_accepts_any_ordered_iterable(self):
        labels_by_point = dict(zip(map(tuple, X), y))
        for name, rows, labels in [
            ("tuples", tuple(map(tuple, X)), tuple(y)),
            ("iterators", (iter(x) for x in X), iter(y)),
            ("zip and deque", zip([3, 4, 1], [3, 3, 1]), deque(y)),
            ("dict views", labels_by_point.keys(), labels_by_point.values()),
        ]:
            with self.subTest(name):
                self.assertTrainsLikeLists(rows, labels)

    def test_hyperplane_and_accuracy_accept_iterators(self):
        hyperplane = Hyperplane(iter([1, 1]), -3)
        self.assertEqual(hyperplane.predict(iter(x) for x in X), y)
        self.assertEqual(hyperplane.predict(iter([4, 4])), 1)
        self.assertEqual(accuracy(hyperplane, iter(X), iter(y)), 1)


class TestRowAndColumnVectors(ContainerTestCase):
    def test_parameters_accept_nested_lists(self):
        for w in [[[1, 1]], [[1], [1]]]:
            with self.subTest(w=w):
                self.assertEqual(Hyperplane(w, [-3]), Hyperplane([1, 1], -3))

    def test_labels_accept_nested_lists(self):
        for labels in [[y], [[1], [1], [-1]]]:
            with self.subTest(labels=labels):
                self.assertTrainsLikeLists(X, labels)

    def test_parameters_accept_any_container(self):
        biases = make_shape_variants([-3])
        for name, w in make_shape_variants([1, 2]).items():
            with self.subTest(name):
                b = biases[name]
                self.assertEqualWithType(get_parameters(Hyperplane(w, b)), ([1, 2], -3))
                model = Perceptron(2, weights=w, bias=b)
                self.assertEqualWithType(get_parameters(model), ([1, 2], -3))
                model.weights = w
                model.bias = b
                self.assertEqual(model.hyperplane, Hyperplane([1, 2], -3))

    def test_labels_accept_any_container(self):
        for name, labels in make_shape_variants(y).items():
            with self.subTest(name):
                model, _ = train_model(X, labels)
                self.assertEqualWithType(get_parameters(model), ([1, 1], -3))
                self.assertEqual(accuracy(model, X, labels), 1)
                self.assertEqual(mistakes(model, X, labels), [])

    def test_signs_accepts_any_container(self):
        for name, labels in make_shape_variants([1, 1, 0]).items():
            with self.subTest(name):
                self.assertEqual(signs(labels, positive=1), y)

    def test_run_records_arrays_mutated_by_custom_loop(self):
        np = import_or_skip("numpy")
        for shape in [(2, 1), (1, 2)]:
            with self.subTest(shape=shape):
                w = np.zeros(shape)
                b = np.zeros(1)
                label_column = np.array([y]).T
                run = Run(Hyperplane(w, b), X, label_column)
                while not run.converged:
                    for row, (x, label) in enumerate(zip(np.array(X), label_column)):
                        if label * (x @ w.ravel() + b) <= 0:
                            w += label * x.reshape(shape)
                            b += label
                        run.record(row, w, b)
                    run.pass_was_clean(w, b)
                self.assertEqual(get_parameters(run), ([1, 1], -3))
                self.assertEqual(run.updates, 7)
                self.assertTrue(run.check())

    def test_hyperplane_accepts_scikit_learn_coef_and_intercept(self):
        linear_model = import_or_skip("sklearn.linear_model")
        estimator = linear_model.Perceptron(shuffle=False, tol=None).fit(X, y)
        hyperplane = Hyperplane(estimator.coef_, estimator.intercept_)
        self.assertEqual(str(hyperplane), "x1 + x2 - 3 = 0")

    def test_matrix_as_weights_raises_value_error(self):
        np = import_or_skip("numpy")
        run = Run(Hyperplane([0, 0], 0), X, y)
        phrases = "shape (3, 2)", "one row or one column"
        for matrix in [[[1, -1]] * 3, np.array([[1, -1]] * 3)]:
            for call in [
                partial(Hyperplane, matrix, 0),
                partial(Perceptron, weights=matrix),
                partial(run.record, 0, matrix, 0),
            ]:
                with self.subTest(call.func.__name__, type=type(matrix).__name__):
                    self.assertRaisesWithMessage(ValueError, call, *phrases)
        self.assertEqual(run.passes, 0)

    def test_matrix_as_labels_raises_value_error(self):
        np = import_or_skip("numpy")
        for matrix in [[[1, -1]] * 3, np.array([[1, -1]] * 3)]:
            for call, phrase in [
                (partial(train_model, X, matrix), "y[0] is (1, -1)"),
                (partial(signs, matrix, 1), "labels: (1, -1)"),
            ]:
                with self.subTest(call.func.__name__, type=type(matrix).__name__):
                    self.assertRaisesWithMessage(ValueError, call, phrase)


class TestNumPy(ContainerTestCase):
    def setUp(self):
        self.np = import_or_skip("numpy")

    def test_train_accepts_every_numeric_dtype(self):
        np = self.np
        for code in np.typecodes["AllInteger"] + np.typecodes["Float"] + "O":
            with self.subTest(dtype=code):
                result_type = float if code in np.typecodes["Float"] else int
                self.assertTrainsLikeLists(np.array(X, code), np.array(y), result_type)

    def test_train_accepts_bool_dtype(self):
        rows, labels = AND_DATASET
        model, _ = train_model(self.np.array(rows, bool), labels)
        self.assertEqualWithType(get_parameters(model), ([3, 2], -4))

    def test_uint8_features_do_not_overflow(self):
        pixels = self.np.array([[200, 250]], "uint8")
        for rows in [pixels, list(pixels), [list(pixels[0])]]:
            with self.subTest(rows=rows):
                model, _ = train_model(rows, [self.np.int8(-1)], rate=Fraction(3))
                self.assertEqual(model.activation(pixels[0]), -3 * (200**2 + 250**2 + 1))

    def test_int64_and_bool_scalars_give_exact_int(self):
        x = [self.np.int64(2**53 + 1), self.np.bool_(True)]
        self.assertEqualWithType(Hyperplane([1, 2], 0).activation(x), 2**53 + 3)

    def test_fraction_of_uint8_does_not_overflow(self):
        number = Fraction(self.np.uint8(201), self.np.uint8(2))
        self.assertEqual(Hyperplane([number], 0).activation([number]), Fraction(201**2, 4))

    def test_every_float_dtype_is_read_as_short_decimal(self):
        for dtype in ["float16", "float32", "float64", "longdouble"]:
            array = self.np.array([0.1, 0.2], dtype)
            for x in [array, list(array)]:
                with self.subTest(dtype=dtype, type=type(x).__name__):
                    self.assertEqual(Hyperplane([1, 1], 0).activation(x), 0.3)

    def test_narrow_floats_are_read_as_numpy_prints_them(self):
        rng = self.np.random.default_rng(0)
        for dtype in ["float16", "float32", ">f4"]:
            with self.subTest(dtype=dtype):
                mantissas = rng.normal(size=3000)
                exponents = rng.integers(-3, 4, 3000)
                weights = (mantissas * 10.0**exponents).astype(dtype)
                expected = [float(str(weight)) for weight in weights]
                self.assertEqual(Perceptron(weights=weights).weights, expected)

    def test_train_accepts_numpy_scalar_options_and_label_column(self):
        np = self.np
        options = {"rate": np.float32(0.1), "shuffle": np.bool_(False)}
        model, _ = train_model(X, np.array([y]).T, np.int64(9), **options)
        self.assertEqual(get_parameters(model), ([0.1, 0.1], -0.3))

    def test_signs_accepts_string_array(self):
        self.assertEqual(signs(self.np.array(["a", "b"]), "b"), [-1, 1])

    def test_zero_dimensional_arrays_are_scalars(self):
        np = self.np
        rows = [[np.array(element) for element in x] for x in X]
        labels = map(np.array, y)
        maxiter = np.array(255, "uint8")
        model, _ = train_model(rows, labels, maxiter, rate=np.array(0.1, "float32"))
        self.assertEqual(get_parameters(model), ([0.1, 0.1], -0.3))

    def test_predict_reads_array_of_several_chunks(self):
        rows = self.np.random.default_rng(0).integers(-9, 9, (1500, 20))
        w = range(20)
        expected = self.np.where(rows @ w > 0, 1, -1).tolist()
        self.assertEqual(Hyperplane(w, 0).predict(rows), expected)

    def test_array_with_nan_raises_value_error(self):
        call = partial(train_model, self.np.array([[1, self.np.nan]]), [1])
        self.assertRaisesWithMessage(ValueError, call, "X[0][1] is nan")

    def test_array_of_wrong_dimension_or_element_type_raises_type_error(self):
        np = self.np
        for rows, phrase in [
            (np.array([[1j, 1]]), "X[0][0] is 1j"),
            (np.zeros((1, 2, 2)), "X[0][0] is [0.0, 0.0]"),
            (np.array([1]), "X[0] is 1"),
            (np.array(1), "X is array(1)"),
            (np.ma.array([[1, 2]], mask=[[0, 1]], dtype="float32"), "X[0][1] is None"),
        ]:
            with self.subTest(rows=rows):
                call = partial(train_model, rows, [1])
                self.assertRaisesWithMessage(TypeError, call, phrase)


class TestSciPySparse(ContainerTestCase):
    def setUp(self):
        self.sparse = import_or_skip("scipy.sparse")

    def test_train_accepts_sparse_formats(self):
        np = import_or_skip("numpy")
        class_names = ["csr_matrix", "coo_matrix", "csc_array", "dok_matrix", "lil_array"]
        result_types = {"int64": int, "float32": float}
        for class_name, dtype in product(class_names, result_types):
            with self.subTest(class_name, dtype=dtype):
                rows = getattr(self.sparse, class_name)(np.array(X, dtype))
                self.assertTrainsLikeLists(rows, y, result_types[dtype])
                model, _ = train_model(rows, y)
                self.assertEqual(accuracy(model, rows.todense(), y), 1)

    def test_float32_is_read_as_short_decimal(self):
        self.assertReadsShortDecimals(self.sparse.csr_matrix([[0.1, 0.2]], dtype="float32"))

    def test_matrix_above_element_limit_raises_value_error(self):
        call = partial(train_model, self.sparse.coo_matrix((20_000, 5_001)), y)
        self.assertRaisesWithMessage(
            ValueError, call, "100,020,000 elements", "100,000,000"
        )


class TestTorch(ContainerTestCase):
    def setUp(self):
        self.torch = import_or_skip("torch")

    def test_train_accepts_tensors(self):
        tensor = self.torch.tensor
        model, _ = train_model(tensor(X), tensor(y), rate=tensor(0.1))
        self.assertEqual(get_parameters(model), ([0.1, 0.1], -0.3))

    def test_narrow_floats_are_read_as_short_decimals(self):
        tensor = self.torch.tensor([[0.1, 0.2]], requires_grad=True)
        for rows in [tensor, tensor.half(), list(tensor), [list(tensor[0])]]:
            with self.subTest(rows=rows):
                self.assertReadsShortDecimals(rows)


class TestArrow(ContainerTestCase):
    def setUp(self):
        self.pyarrow = import_or_skip("pyarrow")

    def test_train_accepts_table_and_array(self):
        self.assertTrainsLikeLists(self.pyarrow.table(COLUMNS), self.pyarrow.array(y))

    def test_reordered_columns_raise_value_error(self):
        table = self.pyarrow.table(COLUMNS)
        model, _ = train_model(table, self.pyarrow.array(y))
        call = partial(model.predict, table.select([1, 0]))
        self.assertRaisesWithMessage(ValueError, call, "['v', 'u']")

    def test_float32_is_read_as_short_decimal(self):
        x = self.pyarrow.array([0.1, 0.2], "float32")
        for name, rows in [
            ("list of arrays", [x]),
            ("lists of scalars", [list(x)]),
            ("table", self.pyarrow.table({"u": x[:1], "v": x[1:]})),
        ]:
            with self.subTest(name):
                self.assertReadsShortDecimals(rows)

    def test_float32_in_pandas_frame_is_read_as_short_decimal(self):
        frame = import_or_skip("pandas").DataFrame([[0.1, 0.2]], dtype="float32[pyarrow]")
        self.assertReadsShortDecimals(frame)


class DataFrameTestsMixin:
    """Tests for both pandas and polars.

    A subclass sets `library`, and the exception type for a missing float element.
    """

    def make_frame(self, data, **options):
        return self.library.DataFrame(data, **options)

    def test_train_accepts_frame_with_series_or_frame_labels(self):
        for labels in [self.library.Series(y), self.make_frame({"label": y})]:
            with self.subTest(type=type(labels).__name__):
                self.assertTrainsLikeLists(self.make_frame(COLUMNS), labels)

    def test_square_frame_is_read_by_row(self):
        model, _ = train_model(self.make_frame({"u": [1, 2], "v": [3, 4]}), [1, 1])
        self.assertEqual(model.weights, [1, 3])

    def test_reordered_columns_raise_value_error(self):
        frame = self.make_frame(COLUMNS)
        model, _ = train_model(frame, y)
        # The feature names persist through training on lists and through assignment.
        model.train(X, y)
        model.bias = -3
        model.weights = [1, 1]
        model.weights[0] = 1.0
        self.assertEqual(model.predict(frame), y)
        self.assertEqual(model.predict(X), y)

        reordered = frame[["v", "u"]]
        separator = separability(frame, y).hyperplane
        unpickled_model = pickle.loads(pickle.dumps(model))
        unpickled_hyperplane = pickle.loads(pickle.dumps(model.hyperplane))
        for name, call in [
            ("predict", lambda: model.predict(reordered)),
            ("train", lambda: model.train(reordered, y)),
            ("separator", lambda: separator.predict(reordered)),
            ("accuracy", lambda: accuracy(model.hyperplane, reordered, y)),
            ("unpickled model", lambda: unpickled_model.predict(reordered)),
            ("unpickled hyperplane", lambda: unpickled_hyperplane.predict(reordered)),
        ]:
            with self.subTest(name):
                self.assertRaisesWithMessage(ValueError, call, "['v', 'u']", "['u', 'v']")

    def test_weights_of_new_length_clear_feature_names(self):
        frame = self.make_frame(COLUMNS)
        model, _ = train_model(frame, y)
        model.weights = [1]
        self.assertEqual(model.predict(frame[["u"]]), [-1, 1, -1])

    def test_hyperplane_accepts_frame_columns_as_feature_names(self):
        frame = self.make_frame(COLUMNS)
        hyperplane = Hyperplane([1, 1], -3, columns=frame.columns)
        self.assertEqual(hyperplane.predict(frame), y)
        call = partial(hyperplane.predict, frame[["v", "u"]])
        self.assertRaisesWithMessage(ValueError, call, "['u', 'v']")

    def test_columns_keep_separate_dtypes(self):
        np = import_or_skip("numpy")
        frame = self.make_frame({"u": [2**53 + 1], "v": np.array([0.1], "float32")})
        model = Perceptron(bias=Fraction(0))
        model.train(frame, [1])
        self.assertEqual(model.weights, [2**53 + 1, Fraction(1, 10)])

    def test_separability_accepts_series_of_rows(self):
        self.assertTrue(separability(self.library.Series(X), y))

    def test_series_of_rows_above_element_limit_raises_value_error(self):
        rows = self.library.Series([[1] * 3] * 70_000)
        call = partial(separability, rows, [1] * 70_000)
        self.assertRaisesWithMessage(ValueError, call, "limit of 200,000")

    def test_missing_element_is_reported_with_index(self):
        call = partial(train_model, self.make_frame({"u": [1.5, None]}), [1, 1])
        self.assertRaisesWithMessage(self.missing_element_error, call, "X[1][0]")

    def test_missing_label_raises_value_error(self):
        call = partial(signs, self.library.Series(["a", None]), "a")
        self.assertRaisesWithMessage(ValueError, call, "labels[1]")


class TestPolars(DataFrameTestsMixin, ContainerTestCase):
    missing_element_error = TypeError  # polars returns None

    def setUp(self):
        self.library = import_or_skip("polars")


class TestPandas(DataFrameTestsMixin, ContainerTestCase):
    missing_element_error = ValueError  # pandas returns NaN

    def setUp(self):
        self.library = import_or_skip("pandas")

    def test_shuffled_index_is_read_by_position(self):
        frame = self.make_frame({**COLUMNS, "label": y}, index=[2, 0, 1])
        self.assertTrainsLikeLists(frame[["u", "v"]], frame["label"])

    def test_series_is_point_with_index_as_feature_names(self):
        frame = self.make_frame(COLUMNS)
        model, _ = train_model(frame, y)
        self.assertEqual(model.predict(frame.iloc[2]), -1)
        self.assertEqual(model.predict(self.library.Series([1, 1])), -1)
        call = partial(model.predict, frame[["v", "u"]].iloc[2])
        self.assertRaisesWithMessage(ValueError, call, "['v', 'u']")

    def test_model_with_integer_columns_accepts_default_columns(self):
        model, _ = train_model(self.make_frame(X, columns=[1, 2]), y)
        self.assertEqual(model.predict(self.make_frame(X)), y)

    def test_model_with_integer_columns_rejects_reordered_or_named_columns(self):
        model, _ = train_model(self.make_frame(X, columns=[1, 2]), y)
        for frame, phrase in [
            (self.make_frame(X, columns=[2, 1]), "[2, 1]"),
            (self.make_frame(COLUMNS), "['u', 'v']"),
        ]:
            with self.subTest(columns=phrase):
                call = partial(model.predict, frame)
                self.assertRaisesWithMessage(ValueError, call, phrase)

    def test_train_accepts_nullable_dtypes(self):
        for dtype in ["Int64", "Float32"]:
            with self.subTest(dtype=dtype):
                model, _ = train_model(self.make_frame(COLUMNS, dtype=dtype), y)
                self.assertEqual(model.weights, [1, 1])

    def test_na_element_raises_type_error(self):
        for dtype in ["Int64", "Float32"]:
            with self.subTest(dtype=dtype):
                frame = self.make_frame({"u": [1, None]}, dtype=dtype)
                call = partial(train_model, frame, [1, 1])
                self.assertRaisesWithMessage(TypeError, call, "X[1][0]")

    def test_na_label_raises_value_error(self):
        for dtype in ["Int64", "Float32"]:
            with self.subTest(dtype=dtype):
                labels = self.library.Series([1, None], dtype=dtype)
                call = partial(train_model, [[1], [2]], labels)
                self.assertRaisesWithMessage(ValueError, call, "missing")

    def test_row_with_a_feature_named_like_an_array_attribute(self):
        X, y = THREE_POINT_DATASET
        for name in ["shape", "columns", "dtype", "tolist", "ndim"]:
            frame = self.library.DataFrame(X, columns=[name, "v"])
            row_series = [row for _, row in frame.iterrows()]
            for rows in [list(frame.itertuples(index=False)), row_series]:
                with self.subTest(name=name, row_type=type(rows[0]).__name__):
                    model, _ = train_model(rows, y)
                    self.assertEqual(get_parameters(model), ([1, 1], -3))
                    self.assertEqual(model.predict(rows), y)
                    self.assertEqual(model.predict(rows[2]), -1)
                    self.assertTrue(separability(rows, y))
