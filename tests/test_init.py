"""The package as a unit: its imports, its type annotations and all doctests."""

import ast
import doctest
import inspect
import subprocess
import sys
import tempfile
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import perceptron
from tests.support import (
    DOC_PATHS,
    MODULE_PATHS,
    REPOSITORY_ROOT,
    TestCase,
    get_module_name,
    import_or_skip,
    run_python,
)

# Only the last line, line 19, has a type error.
TYPE_CHECKED_SCRIPT = """
import matplotlib.pyplot as plt
import numpy as np
from perceptron import Hyperplane, Perceptron, Run, accuracy, margin, separability, voted

X, y, start = [[3, 3], [4, 3], [1, 1]], [1, 1, -1], [1.0, 2.0]
model = Perceptron()
model.weights = start
model.weights = (1, 2)
model.weights[0] += 0.5
run = model.train(X, y)
print(list(zip(model.predict(X), y)), model.predict(X[0]) > 0, accuracy(voted(run), X, y))
Run(Hyperplane(start, 0), X, y).record(0, start, 0.5)
plt.axhline(margin(model, X, y))
print(np.linalg.norm(model.hyperplane.weights), np.exp(next(run.steps()).activation))
if result := separability(X, y):
    print(result.hyperplane.predict(X), result.mistake_bound + 1)
model.train(X, y, np.int64(9), seed=np.int64(1)).record(np.int64(0), np.zeros(2), 0)
model.train(X, y, maxiter="9")
"""


def load_tests(loader, tests, pattern):
    """Add the doctests of the package, the README and the examples (a unittest hook)."""
    for path in MODULE_PATHS:
        tests.addTests(doctest.DocTestSuite(get_module_name(path)))
    for path in DOC_PATHS:
        suite = doctest.DocFileSuite(str(path), module_relative=False, encoding="utf-8")
        tests.addTest(suite)
    return tests


def list_loaded_modules(attribute):
    """Return `sys.modules` of a new process that has read `perceptron.<attribute>`."""
    script = f"import sys, perceptron; perceptron.{attribute}; print(*sys.modules)"
    return run_python("-c", script).split()


def iter_imported_names(path):
    """Yield each dotted name that the file imports, whether or not it is a module."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def collect_import_edges():
    """Return the (importer, imported) pairs of module names within the package."""
    paths = list(REPOSITORY_ROOT.glob("perceptron/**/*.py"))
    module_names = set(map(get_module_name, paths))
    return {
        (get_module_name(path), name)
        for path in paths
        for name in iter_imported_names(path)
        if name in module_names
    }


def find_import_cycle(edges, depth):
    """Return a cycle among the module names truncated to `depth` components, or None."""
    graph = TopologicalSorter()
    for edge in edges:
        importer, imported = (".".join(name.split(".")[:depth]) for name in edge)
        if importer != imported:
            graph.add(importer, imported)
    try:
        graph.prepare()
    except CycleError as error:
        return error.args[1]
    return None


def iter_public_members(cls):
    """Yield the name and value of each public method and property that `cls` defines."""
    for name, member in vars(cls).items():
        if not name.startswith("_") and (callable(member) or isinstance(member, property)):
            yield name, member


class TestImports(TestCase):
    def test_pictures_theory_and_variants_load_lazily(self):
        eager_modules = list_loaded_modules("Run")
        for attribute, module in [
            ("draw", "perceptron.pictures"),
            ("separability", "perceptron.theory"),
            ("pocket", "perceptron.variants"),
        ]:
            with self.subTest(module=module):
                self.assertNotIn(module, eager_modules)
                self.assertIn(module, list_loaded_modules(attribute))

    def test_training_on_floats_loads_no_slow_standard_module(self):
        modules = list_loaded_modules(
            "Perceptron().train([[0.5], [2]], [1, -1]).predict([1])"
        )
        self.assertIn("perceptron.model", modules)
        for module in ["fractions", "decimal", "typing", "re", "random", "dataclasses"]:
            self.assertNotIn(module, modules)

    def test_import_loads_no_third_party_package(self):
        statements = [
            "import sys",
            "preloaded = set(sys.modules)",
            "from perceptron import *",
            "draw, separability, pocket",
            "print(*set(sys.modules) - preloaded)",
        ]
        module_names = run_python("-c", "; ".join(statements)).split()
        packages = {name.partition(".")[0] for name in module_names}
        self.assertEqual(packages - sys.stdlib_module_names, {"perceptron"})

    def test_import_graph_has_no_cycle(self):
        edges = collect_import_edges()
        self.assertGreater(len(edges), 50)
        for level, depth in [("subpackages", 2), ("modules", 3)]:
            with self.subTest(level=level):
                self.assertIsNone(find_import_cycle(edges, depth))

    def test_import_on_old_python_reports_required_version(self):
        with self.assertRaises(subprocess.CalledProcessError) as context:
            run_python("-c", "import sys; sys.version_info = (3, 14); import perceptron")
        self.assertIn("needs Python 3.15", context.exception.stderr.splitlines()[-1])

    def test_init_parses_on_old_python(self):
        # Otherwise a SyntaxError would precede the version check.
        try:
            ast.parse(inspect.getsource(perceptron), feature_version=(3, 7))
        except SyntaxError as error:
            self.fail(f"Python 3.7 cannot parse perceptron/__init__.py: {error}")


class TestTypeAnnotations(TestCase):
    def test_mypy_reports_only_invalid_maxiter(self):
        import_or_skip("matplotlib")
        import_or_skip("numpy")
        mypy_api = import_or_skip("mypy.api")
        directory = self.enterContext(tempfile.TemporaryDirectory())
        config_path = Path(directory, "mypy.ini")
        config = f"[mypy]\nmypy_path = {REPOSITORY_ROOT}\ncache_dir = {directory}\n"
        config_path.write_text(config, encoding="utf-8")
        arguments = ["--config-file", str(config_path), "-c", TYPE_CHECKED_SCRIPT]
        report, _, _ = mypy_api.run(arguments)
        self.assertRegex(
            report, r'^<string>:19: error: Argument "maxiter".*\nFound 1 error'
        )


class TestDocstrings(TestCase):
    def test_package_docstring_lists_every_public_name(self):
        for name in perceptron.__all__:
            with self.subTest(name=name):
                self.assertRegex(perceptron.__doc__, rf"\b{name}\b")

    def test_public_names_have_doctests(self):
        for name in perceptron.__all__:
            with self.subTest(name=name):
                self.assertIn(">>>", getattr(perceptron, name).__doc__)

    def test_public_methods_and_properties_have_doctests(self):
        public_objects = [getattr(perceptron, name) for name in perceptron.__all__]
        for cls in filter(inspect.isclass, public_objects):
            for name, member in iter_public_members(cls):
                with self.subTest(name=f"{cls.__name__}.{name}"):
                    self.assertIn(">>>", member.__doc__)

    def test_doctest_command_passes_on_each_file(self):
        for path in MODULE_PATHS:
            if ">>>" in path.read_text(encoding="utf-8"):
                with self.subTest(module=get_module_name(path)):
                    self.assertEqual(run_python("-m", "doctest", str(path)), "")
