"""Time the library beside its peers: `python -m tests.benchmark`.

It needs `pip install ".[peers]"`. Contenders take turns, and the best time counts. Figures
are their time / ours, so above 1 this library is faster.

Whole scripts, imports included, beside scikit-learn. Each run trains until it converges,
scikit-learn makes as many passes, and both then predict every row. The repeated runs are
shuffled, each with its own seed, and take about 4 passes over the same list of rows.

                                       ours, seconds   scikit-learn
    the AND gate                       0.024           40
    iris, setosa against the rest      0.029           36
    200 runs on 400 x 4, 5 digits      0.63            2.1
    200 runs on 400 x 4, 17 digits     0.73            1.6
    2,000 runs on 400 x 4, 5 digits    6.2             0.50
    2,000 runs on 400 x 4, 17 digits   7.1             0.43

Training alone. Every contender gets the same rows, in the form that it prefers, and makes
20 passes (9 for AND), input checks included and with our caches empty. The rows are
shuffled once beforehand, except the gates'. mlxtend also shuffles each pass, and cannot be
told not to. scikit-learn has `tol=None, shuffle=False`. The plain float loop checks and
records nothing. Updates are ours, which river and the plain loop equal, then mlxtend's.

                              updates      mlxtend   river   plain loop   scikit-learn
    AND gate, 4 x 2           18, 8        5.3       0.46    0.15         4.9
    XOR gate, 4 x 2           80, 54       4.2       0.43    0.17         2.1
    iris, 150 x 4             1151, 1114   5.7       0.95    0.33         0.16
    wine, 178 x 13            1176, 1199   4.3       1.1     0.44         0.13
    breast cancer, 569 x 30   2001, 1889   2.7       1.1     0.43         0.04
    digits, 1797 x 64         2051, 2172   4.9       3.4     1.3          0.04
    Gaussian, 2000 x 10       6155, 6152   3.4       0.77    0.27         0.02
    4 decimals, 500 x 4       2693, 2619   6.1       1.0     0.33         0.07
    4 decimals, 500 x 10      2982, 2870   4.5       1.0     0.39         0.07
    4 decimals, 500 x 30      2855, 2875   2.9       1.2     0.52         0.04
    wide, 500 x 784           655, 601     0.61      3.9     1.8          0.04

Gaussian floats have 17 digits, which are slow to read and make long ints:

    one pass over 3,000 x 10, two decimals / 17 digits     19 / 98 ms
    predicting those rows, from lists, arrays or frames    12 / 90 ms
    training on them, one row to a call                    198 / 403 ms
    recording 3 passes of a float loop, which takes 12 ms  115 / 210 ms
    recording them, and then `check`                       163 / 350 ms
    `check_implementation` of a loop over lists            112 ms
    one pass over a 4,000 x 13,234 array of 0.0 and 1.0    8.6 s
    pocket, after 1,000 passes over 208 x 60               0.9 s
    accuracy of voted, after 1,000 passes over 500 x 2     1.3 s
    1,000 runs on 100 random points, with restart          7.5 s
    peak memory on 600 x 100, 50 passes / 5 passes         1.00

A run also times every other public call, at two sizes. Measured on two cores of an AMD
EPYC, with Python 3.15.1, mlxtend 0.25, river 0.28 and scikit-learn 1.10.
"""

import os
import platform
import subprocess
import sys
import tracemalloc
from collections import deque
from functools import partial
from random import Random
from time import perf_counter
from timeit import timeit

import perceptron as ours
from examples import iris
from perceptron import Perceptron, signs
from perceptron._input.containers import _find_shortest_decimal, _parse_dtype
from perceptron._input.datasets import _convert_rows_cached
from perceptron._numeric.floats import read_float
from perceptron.testing import _generate_inputs
from tests.support import (
    AND_DATASET,
    REPOSITORY_ROOT,
    XOR_DATASET,
    import_or_skip,
    make_gaussian_dataset,
    train_on_random_target,
)

PASSES = 20
CACHED_FUNCTIONS = [
    read_float,
    _convert_rows_cached,
    _parse_dtype,
    _find_shortest_decimal,
    _generate_inputs,
]
# Each assignment makes its X and y, and then trains and predicts once for each seed.
# scikit-learn is told how many passes ours made, so that both take as many steps.
PERCEPTRON_SCRIPT = """
from perceptron import Perceptron
{data}
passes = []
for seed in range({runs}):
    model = Perceptron()
    passes.append(model.train(X, y, shuffle={shuffle}, seed=seed).passes)
    model.predict(X)
print(passes)
"""
SKLEARN_SCRIPT = """
import numpy
from sklearn.linear_model import Perceptron
{data}
X, y = numpy.array(X), numpy.array(y)
for seed, passes in enumerate({passes}):
    model = Perceptron(max_iter=passes, tol=None, shuffle={shuffle}, random_state=seed)
    model.fit(X, y)
    model.predict(X)
"""
SEPARABLE = """
from random import Random
rng = Random(0)
X = [[round(rng.random(), {digits}) for _ in range(4)] for _ in range(600)]
X = [x for x in X if abs(x[0] + x[1] - x[2] - x[3]) > 0.05][:400]
y = [1 if x[0] + x[1] > x[2] + x[3] else -1 for x in X]
"""


def clear_caches():
    """Clear all of the library's caches, so that no timing gains from being repeated."""
    for function in CACHED_FUNCTIONS:
        function.cache_clear()


def measure_min_times(calls, seconds=2):
    """Return each call's shortest time. Fast calls are timed in batches of 2 ms."""
    samples_by_call = [[] for _ in calls]
    deadline = perf_counter() + seconds
    while len(samples_by_call[0]) < 3 or perf_counter() < deadline:
        for call, samples in zip(calls, samples_by_call):
            start = perf_counter()
            call_count = 0
            while (elapsed := perf_counter() - start) < 0.002 or call_count == 0:
                clear_caches()
                call()
                call_count += 1
            samples.append(elapsed / call_count)
    return list(map(min, samples_by_call))


def iter_datasets():
    for name, positive in [("iris", 1), ("wine", 1), ("breast_cancer", 1), ("digits", 8)]:
        X, y = getattr(import_or_skip("sklearn.datasets"), f"load_{name}")(return_X_y=True)
        yield name.replace("_", " "), X.tolist(), signs(y, positive)
    X, _ = make_gaussian_dataset(0, 2000, 10)
    yield "Gaussian", X, [1 if sum(x[:9]) + x[9] ** 2 > 1 else -1 for x in X]
    for n_features in [4, 10, 30]:
        X, _ = make_gaussian_dataset(n_features, 500, n_features)
        X = [[round(element, 4) for element in x] for x in X]
        y = [1 if (sum(x) > 0) == (i % 10 > 0) else -1 for i, x in enumerate(X)]
        yield "4 decimals", X, y
    rng = Random(0)
    X = [[max(0, rng.randint(-765, 255)) for _ in range(784)] for _ in range(500)]
    yield "wide", X, [rng.choice([-1, 1]) for _ in X]


def iter_workloads():
    yield "AND gate", *AND_DATASET
    yield "XOR gate", *XOR_DATASET
    for name, X, y in iter_datasets():
        order = Random(1).sample(range(len(X)), len(X))
        yield name, [X[row] for row in order], [y[row] for row in order]


def run_float_loop(X, y, passes):
    w = [0.0] * len(X[0])
    b = 0.0
    update_count = 0
    for _ in range(passes):
        for x, label in zip(X, y):
            if label * (sum(wi * xi for wi, xi in zip(w, x)) + b) <= 0:
                w = [wi + label * xi for wi, xi in zip(w, x)]
                b += label
                update_count += 1
    return update_count


def train_submission(X, y, maxiter):
    """A typical submission for `check_implementation`."""
    w = [0.0] * len(X[0])
    b = 0.0
    for x, label in list(zip(X, y)) * maxiter:
        if label * (sum(wi * xi for wi, xi in zip(w, x)) + b) <= 0:
            w = [wi + 0.1 * label * xi for wi, xi in zip(w, x)]
            b += 0.1 * label
    return w, b


def run_recorded_loop(X, y, passes):
    w = [0.0] * len(X[0])
    b = 0.0
    run = ours.Run(ours.Hyperplane(w, b), X, y)
    for _ in range(passes):
        for index, (x, label) in enumerate(zip(X, y)):
            if label * (sum(wi * xi for wi, xi in zip(w, x)) + b) <= 0:
                w = [wi + label * xi for wi, xi in zip(w, x)]
                b += label
            run.record(index, w, b)
        run.pass_was_clean(w, b)
    return run


def build_training_calls(X, y, passes):
    """Return the calls to time, and how many updates each makes."""
    mlxtend = import_or_skip("mlxtend.classifier").Perceptron
    river = import_or_skip("river.linear_model").Perceptron
    sklearn = import_or_skip("sklearn.linear_model").Perceptron
    numpy = import_or_skip("numpy")
    array = numpy.array(X, float)
    binary_labels = numpy.array(y).clip(0)
    floats = array.tolist()
    stream = [(dict(enumerate(x)), label > 0) for x, label in zip(floats, y)] * passes

    def train_ours():
        return Perceptron().train(X, y, passes).updates

    def train_mlxtend():
        model = mlxtend(eta=1, epochs=passes, random_seed=0)
        return sum(model.fit(array, binary_labels).cost_)

    def train_river():
        model = river()
        for x, label in stream:
            model.learn_one(x, label)

    def count_river_updates():  # river keeps no count, but each update changes its bias
        model = river()
        update_count = 0
        for x, label in stream:
            old_bias = model.intercept
            model.learn_one(x, label)
            update_count += model.intercept != old_bias
        return update_count

    def train_sklearn():
        sklearn(max_iter=passes, tol=None, shuffle=False).fit(array, binary_labels)

    train_floats = partial(run_float_loop, floats, y, passes)
    calls = [train_ours, train_mlxtend, train_river, train_floats, train_sklearn]
    update_counts = [train_ours(), train_mlxtend(), count_river_updates(), train_floats()]
    return calls, [*update_counts, "?"]


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def benchmark_training():
    print("\nTheir time / ours, and in parentheses the number of updates\n")
    print_row("Data", "Ours, ms", "mlxtend", "river", "plain loop", "scikit-learn")
    for name, X, y in iter_workloads():
        passes = Perceptron().train(X, y, PASSES).passes
        calls, update_counts = build_training_calls(X, y, passes)
        our_time, *peer_times = measure_min_times(calls, seconds=4)
        ratios = [f"{time / our_time:.2f}" for time in peer_times]
        cells = map("{} ({})".format, [f"{our_time * 1000:.3g}", *ratios], update_counts)
        print_row(f"{name}, {len(X)} x {len(X[0])}", *cells)


def iter_script_workloads():
    yield "the AND gate", f"X, y = {AND_DATASET}", 1
    X, species = iris.load()
    yield "iris, setosa against the rest", f"X, y = {X}, {signs(species, 'setosa')}", 1
    for runs in [200, 2000]:
        for digits in [5, 17]:
            name = f"{runs:,} runs on 400 x 4, {digits} digits"
            yield name, SEPARABLE.format(digits=digits), runs


def run_script(script):
    # Let our bytecode be cached, as that of any installed package is.
    options = {"cwd": REPOSITORY_ROOT, "env": {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}}
    return subprocess.check_output([sys.executable, "-c", script], text=True, **options)


def benchmark_scripts():
    print("Whole scripts, imports included\n")
    print_row("Assignment", "Ours, s", "scikit-learn / ours")
    for name, data, runs in iter_script_workloads():
        our_script = PERCEPTRON_SCRIPT.format(data=data, runs=runs, shuffle=runs > 1)
        passes = run_script(our_script).strip()
        peer_script = SKLEARN_SCRIPT.format(data=data, passes=passes, shuffle=runs > 1)
        calls = [partial(run_script, our_script), partial(run_script, peer_script)]
        our_time, peer_time = measure_min_times(calls, seconds=8)
        print_row(name, f"{our_time:.3f}", f"{peer_time / our_time:.2f}")


def build_api_calls(X, y):
    """Return the other public calls, by name, on the same data."""
    model = Perceptron()
    run = model.train(X, y, 3)
    X_2d = [x[:2] for x in X]
    run_2d = Perceptron().train(X_2d, y, 3)
    step = next(run_2d.steps())
    vote = ours.voted(run)
    array = import_or_skip("numpy").array(X)
    frame = import_or_skip("pandas").DataFrame(X)
    polars = import_or_skip("polars").DataFrame(X, orient="row")
    scalars = list(zip(*array.T))
    custom_run = run_recorded_loop(X, y, 3)
    return {
        "train, 1 pass": lambda: Perceptron().train(X, y, 1),
        "  NumPy array": lambda: Perceptron().train(array, y, 1),
        "  pandas frame": lambda: Perceptron().train(frame, y, 1),
        "  polars frame": lambda: Perceptron().train(polars, y, 1),
        "  NumPy's scalars": lambda: Perceptron().train(scalars, y, 1),
        "  row by row": lambda: train_row_by_row(X, y),
        "train, 3 passes": lambda: Perceptron().train(X, y, 3),
        "train, 30 passes": lambda: Perceptron().train(X, y, 30),
        "  shuffled": lambda: Perceptron().train(X, y, 30, shuffle=True),
        "  restart, shuffled": lambda: Perceptron().train(
            X, y, 30, shuffle=True, restart=True
        ),
        "custom loop, 3 passes": lambda: run_float_loop(X, y, 3),
        "  recorded": lambda: run_recorded_loop(X, y, 3),
        "  and checked": lambda: run_recorded_loop(X, y, 3).check(),
        "predict": lambda: model.predict(X),
        "  from an array": lambda: model.predict(array),
        "  from a frame": lambda: model.predict(frame),
        "  point by point": lambda: [model.predict(x) for x in X],
        "accuracy": lambda: ours.accuracy(model, X, y),
        "mistakes": lambda: ours.mistakes(model, X, y),
        "  of an array": lambda: ours.mistakes(model, array, y),
        "perceptron_loss": lambda: ours.perceptron_loss(model, X, y),
        "margin": lambda: ours.margin(model, X, y),
        "signs": lambda: signs(y, 1),
        "distance_loss": lambda: ours.distance_loss(model, X, y),
        "steps, of 3 passes": lambda: deque(run.steps(), maxlen=0),
        "table": lambda: str(run.table()),
        "  markdown": lambda: run.table().markdown(),
        "  latex": lambda: run.table().latex(),
        "print a run": lambda: str(run),
        "pocket": lambda: ours.pocket(run),
        "  of a custom loop": lambda: ours.pocket(custom_run),
        "averaged": lambda: ours.averaged(run),
        "voted": lambda: ours.voted(run),
        "  predict 100 rows": lambda: vote.predict(X[:100]),
        "  predict a point": lambda: vote.predict(X[0]),
        "dual": lambda: ours.dual(run),
        "separability": lambda: ours.separability(X, y),
        "  of a frame": lambda: ours.separability(frame, y),
        "check_implementation": lambda: ours.check_implementation(train_submission),
        "draw": lambda: ours.draw(step.after, X_2d, y),
        "  points alone": lambda: ours.draw(None, X_2d, y, limits=[(-2, 2)] * 2),
        "  two lines": lambda: ours.draw({"f": step.after, "g": run_2d}, X_2d, y),
        "draw_update": lambda: ours.draw_update(step),
        "draw_run": lambda: ours.draw_run(run_2d),
        "draw_curve": lambda: ours.draw_curve(run),
    }


def train_row_by_row(X, y):
    model = Perceptron()
    for x, label in zip(X, y):
        model.train([x], [label], 1)


def benchmark_api():
    print("\nMilliseconds, on 10 features with a tenth of the labels flipped\n")
    columns = {}
    for n_samples in [300, 3000]:
        X, _ = make_gaussian_dataset(n_samples, n_samples, 10)
        y = [1 if (sum(x) > 0) == (i % 10 > 0) else -1 for i, x in enumerate(X)]
        short_decimals = [[round(element, 2) for element in x] for x in X]
        for precision, rows in [("2 decimals", short_decimals), ("17 digits", X)]:
            calls = build_api_calls(rows, y)
            times = measure_min_times(list(calls.values()))
            columns[f"{n_samples} rows, {precision}"] = times
    print_row("Call".ljust(20), *columns)
    for name, *times in zip(calls, *columns.values()):
        cells = [f"{time * 1000:.1f}".rjust(len(c)) for time, c in zip(times, columns)]
        print_row(name.ljust(20), *cells)


def benchmark_large_inputs():
    """Time, once each, the coursework that takes longest."""
    numpy = import_or_skip("numpy")
    rng = Random(0)
    documents = (numpy.random.default_rng(0).random((4000, 13234)) < 0.004).astype(float)
    sonar, sonar_y = make_gaussian_dataset(0, 208, 60)
    sonar_run = Perceptron().train([[round(n / 8, 4) for n in x] for x in sonar], sonar_y)
    X, _ = make_gaussian_dataset(0, 500, 2)
    y = [1 if sum(x) + rng.gauss(0, 1) > 0 else -1 for x in X]
    run = Perceptron().train(X, y)
    calls = {
        "one pass over a 4,000 x 13,234 array": lambda: Perceptron().train(
            documents, [1, -1] * 2000, 1
        ),
        "pocket, after 1,000 passes over 208 x 60": lambda: ours.pocket(sonar_run),
        "accuracy of voted, after 1,000 over 500 x 2": lambda: ours.accuracy(
            ours.voted(run), X, y
        ),
        "1,000 runs on 100 random points": lambda: [
            train_on_random_target(rng, 100) for _ in range(1000)
        ],
    }
    print("\nSeconds\n")
    for name, call in calls.items():
        print_row(name, f"{timeit(call, number=1):.2f}")


def benchmark_memory():
    X, y = make_gaussian_dataset(0, 600, 100)
    peaks = []
    for passes in [5, 50]:
        tracemalloc.start()
        deque(Perceptron().train(X, y, passes).steps(), maxlen=0)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    print(f"\nPeak memory on 600 x 100, 50 passes / 5 passes = {peaks[1] / peaks[0]:.2f}")


if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    benchmark_scripts()
    benchmark_training()
    benchmark_api()
    benchmark_large_inputs()
    benchmark_memory()
