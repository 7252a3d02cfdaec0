"""`Exact` and `Vector`, against `Fraction` and `float`."""

import math
import operator
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import product
from random import Random

from perceptron import Hyperplane
from perceptron.vector import compute_norm, exact, to_fraction, vector
from tests.oracle import parse_fraction
from tests.support import TestCase, import_or_skip

ARITHMETIC_OPERATORS = [
    operator.add,
    operator.sub,
    operator.mul,
    operator.truediv,
    operator.floordiv,
    operator.mod,
]
COMPARISON_OPERATORS = [
    operator.lt,
    operator.le,
    operator.eq,
    operator.ne,
    operator.ge,
    operator.gt,
]


def make_random_number(rng):
    """Return a small nonzero int, float, Fraction or Decimal."""
    n = rng.choice([-3, -2, -1, 1, 2, 3, 10])
    return rng.choice([n, n / 1, n / 10, n / 4, Fraction(n, 3), Decimal(n) / 10])


def generate_scalar_operands():
    """Yield operand pairs with an `Exact` on one or both sides, and their Fractions."""
    rng = Random(30)
    for _ in range(600):
        p = make_random_number(rng)
        q = make_random_number(rng)
        fractions = parse_fraction(p), parse_fraction(q)
        for operands in [(exact(p), q), (p, exact(q)), (exact(p), exact(q))]:
            yield operands, fractions


def generate_vector_operands():
    """Yield two lists of equal length and a scalar."""
    rng = Random(33)
    for _ in range(300):
        length = rng.choice([1, 2, 2, 3, 4, 32, 33])
        k = make_random_number(rng)
        p = [make_random_number(rng) for _ in range(length)]
        q = [make_random_number(rng) for _ in range(length)]
        yield p, q, k


class TestExactOperators(TestCase):
    def test_arithmetic_with_any_number_type_matches_fraction(self):
        for operands, fractions in generate_scalar_operands():
            types = [type(operand).__name__ for operand in operands]
            for operation in ARITHMETIC_OPERATORS:
                with self.subTest(operation.__name__, operands=operands, types=types):
                    actual = to_fraction(operation(*operands))
                    self.assertEqual(actual, operation(*fractions))

    def test_comparison_with_any_number_type_matches_fraction(self):
        for operands, fractions in generate_scalar_operands():
            types = [type(operand).__name__ for operand in operands]
            for operation in COMPARISON_OPERATORS:
                with self.subTest(operation.__name__, operands=operands, types=types):
                    self.assertEqual(operation(*operands), operation(*fractions))

    def test_abs_and_negation_remove_minus_sign(self):
        self.assertEqual(abs(exact(-4.75)), 4.75)
        self.assertEqual(-exact(-4.75), 4.75)

    def test_power_accepts_integer_and_float_exponents(self):
        self.assertEqual(exact(-4.75) ** 2, 22.5625)
        self.assertEqual(exact(9) ** 0.5, 3)

    def test_max_compares_with_int(self):
        self.assertEqual(max(0, exact(-4.75)), 0)

    def test_comparison_accepts_infinity(self):
        self.assertLess(exact(-4.75), math.inf)

    def test_division_by_zero_raises_zero_division_error(self):
        zero = exact(-4.75) - exact(-4.75)
        self.assertRaises(ZeroDivisionError, operator.truediv, 1, zero)


class TestExactConversion(TestCase):
    def test_round_returns_nearest_value(self):
        self.assertEqual(round(exact(-4.75), 1), -4.8)
        self.assertEqual(round(exact(-4.75)), -5)

    def test_float_keeps_value(self):
        self.assertEqual(float(exact(-4.75)), -4.75)

    def test_int_truncates_toward_zero(self):
        self.assertEqual(int(exact(-4.75)), -4)

    def test_bool_is_false_only_for_zero(self):
        a = exact(-4.75)
        self.assertTrue(a)
        self.assertFalse(a - a)

    def test_fraction_is_in_lowest_terms(self):
        self.assertEqual(Fraction(Hyperplane([1], 0.5).b), Fraction(1, 2))

    def test_floor_and_ceil_use_digits_beyond_float_precision(self):
        epsilon = Fraction(1, 10**20)
        for a, expected_floor, expected_ceil in [
            (exact(1) - epsilon, 0, 1),
            (exact(-1) - epsilon, -2, -1),
            (exact(1) + epsilon, 1, 2),
            (exact(2.0), 2, 2),
        ]:
            with self.subTest(a=a):
                self.assertEqualWithType(math.floor(a), expected_floor)
                self.assertEqualWithType(math.ceil(a), expected_ceil)


class TestExactFormatting(TestCase):
    def test_str_is_exact_decimal_or_fraction(self):
        for number, expected in [
            (exact(0.5) * 2, "1"),
            (exact(1000), "1000"),
            (exact(-2) / 6, "-1/3"),
            (exact(1) / 1024, "0.0009765625"),
            (exact(1e-7) * 0, "0"),
            (exact(0.1) + 10**30, "1" + "0" * 30 + ".1"),
        ]:
            with self.subTest(expected=expected):
                self.assertEqual(str(number), expected)

    def test_repr_shows_only_value(self):
        self.assertEqual(repr(exact(-4.75)), "-4.75")

    def test_format_applies_width_and_precision(self):
        for number, format_spec, expected in [
            (-4.75, "", "-4.75"),
            (-4.75, ">6", " -4.75"),
            (-4.75, "6", " -4.75"),
            (-4.75, ".1f", "-4.8"),
            (1, "03", "001"),
            (-3, "4d", "  -3"),
        ]:
            with self.subTest(number=number, format_spec=format_spec):
                self.assertEqual(format(exact(number), format_spec), expected)


class TestExactAsFloat(TestCase):
    def assertMatchesFloat(self, functions):
        """Assert that each named function returns the same for an `Exact` and a float."""
        for name, number in product(functions, [-4.75, 3.0, 0.0]):
            with self.subTest(name, a=number):
                function = functions[name]
                self.assertEqual(function(exact(number)), function(number))

    def test_power_matches_float(self):
        self.assertMatchesFloat(
            {
                "2**a": lambda a: 2**a,
                "a**2": lambda a: a**2,
                "abs(a) ** 0.5": lambda a: abs(a) ** 0.5,
            }
        )

    def test_floor_division_and_modulo_match_float(self):
        self.assertMatchesFloat(
            {
                "a // 1": lambda a: a // 1,
                "a % 2": lambda a: a % 2,
                "divmod(a, 2)": lambda a: divmod(a, 2),
            }
        )

    def test_unary_plus_matches_float(self):
        self.assertMatchesFloat({"+a": operator.pos})

    def test_format_matches_float(self):
        templates = ["{:.3}", "{:+.2e}", "{:g}", "{:.0%}"]
        self.assertMatchesFloat({template: template.format for template in templates})

    def test_rounded_value_as_index_matches_float(self):
        self.assertMatchesFloat({"index": lambda a: [7, 8][round(a) % 2]})

    def test_math_functions_match_float(self):
        self.assertMatchesFloat(
            {
                "exp": math.exp,
                "floor": math.floor,
                "trunc": math.trunc,
                "copysign": partial(math.copysign, 1),
            }
        )

    def test_non_finite_operands_match_float(self):
        self.assertMatchesFloat(
            {
                "a + inf": lambda a: a + math.inf,
                "a < nan": lambda a: a < math.nan,
                "a > nan": lambda a: a > math.nan,
            }
        )

    def test_non_real_operands_match_float(self):
        self.assertMatchesFloat(
            {"a == '3'": lambda a: a == "3", "a * 1j": lambda a: a * 1j}
        )

    def test_is_integer_matches_float(self):
        self.assertMatchesFloat({"is_integer": lambda a: a.is_integer()})


class TestVector(TestCase):
    def test_elementwise_operators_match_fraction(self):
        for p, q, k in generate_vector_operands():
            u, v = vector(p), vector(q)
            pairs = list(zip(map(parse_fraction, p), map(parse_fraction, q)))
            c = parse_fraction(k)
            for expression, actual, expected in [
                ("u + v", u + v, [a + b for a, b in pairs]),
                ("u - v", u - v, [a - b for a, b in pairs]),
                ("u + list", u + q, [a + b for a, b in pairs]),
                ("tuple - v", tuple(p) - v, [a - b for a, b in pairs]),
                ("-u + k * v", -u + k * v, [c * b - a for a, b in pairs]),
                ("u * k - v / k", u * exact(k) - v / k, [a * c - b / c for a, b in pairs]),
            ]:
                with self.subTest(expression, u=p, v=q, k=k):
                    self.assertEqual(actual, vector(expected))
                    self.assertEqual(list(map(to_fraction, actual)), expected)

    def test_dot_product_matches_fraction(self):
        for p, q, k in generate_vector_operands():
            with self.subTest(u=p, v=q, k=k):
                u, v = vector(p), vector(q)
                expected = sum(parse_fraction(a) * parse_fraction(b) for a, b in zip(p, q))
                self.assertEqual(to_fraction(-u @ (k * v)), -parse_fraction(k) * expected)
                self.assertEqual(-u @ v <= 0, expected >= 0)

    def test_dot_product_accepts_list_on_either_side(self):
        self.assertEqual(vector([1, 2]) @ [3, 0.5], 4)
        self.assertEqual([3, 0.5] @ vector([1, 2]), 4)

    def test_operands_of_different_lengths_raise_value_error(self):
        operations = [operator.matmul, operator.add, operator.sub]
        for operation, other in product(operations, [vector([1, 2, 3]), [1, 2, 3]]):
            with self.subTest(operation.__name__, other=other):
                call = partial(operation, vector([1, 2]), other)
                self.assertRaisesWithMessage(ValueError, call, "2 and 3")

    def test_vector_times_vector_raises_type_error(self):
        w = -vector([3, -0.4])
        self.assertRaises(TypeError, operator.mul, w, w)

    def test_vector_plus_scalar_raises_type_error(self):
        self.assertRaises(TypeError, operator.add, -vector([3, -0.4]), 1)

    def test_negated_vector_compares_unequal(self):
        w = -vector([3, -0.4])
        self.assertNotEqual(w, -w)

    def test_len_and_index_reflect_elements(self):
        w = -vector([3, -0.4])
        self.assertEqual(len(w), 2)
        self.assertEqual(f"{w[0]}", "-3")

    def test_negative_index_counts_from_end(self):
        for elements, _, _ in generate_vector_operands():
            with self.subTest(elements=elements):
                self.assertEqual(vector(elements)[-1], elements[-1])

    def test_slice_raises_type_error(self):
        w = -vector([3, -0.4])
        self.assertRaises(TypeError, lambda: w[:1])

    def test_format_applies_width_to_vector_and_precision_to_elements(self):
        w = -vector([3, -0.4])
        self.assertEqual(f"{w}", "(-3, 0.4)")
        self.assertEqual(f"{w:>11}", "  (-3, 0.4)")
        self.assertEqual(f"{w:.2f}", "(-3.00, 0.40)")

    def test_round_applies_to_each_element(self):
        w = -vector([3, -0.4])
        self.assertEqual(round(w / 7, 2), (-0.43, 0.06))

    def test_compute_norm_returns_euclidean_norm(self):
        self.assertEqual(compute_norm(vector([-0.3, 0.4])), 0.5)
        self.assertGreater(compute_norm(-vector([3, -0.4])), 3)


class TestDenominatorLimit(TestCase):
    def test_denominator_beyond_4000_digits_is_rounded(self):
        a = exact(1)
        w = vector([1, -2])
        for _ in range(9000):
            a *= 0.999
            w *= 0.999
        for name, actual, initial_value in [("Exact", a, 1), ("Vector", w[1], -2)]:
            with self.subTest(name):
                self.assertLessEqual(actual.denominator, 10**4000)
                expected = initial_value * Fraction(999, 1000) ** 9000
                self.assertLess(abs(to_fraction(actual) - expected), Fraction(1, 10**399))


class TestNumPyInteroperability(TestCase):
    def setUp(self):
        self.np = import_or_skip("numpy")

    def test_exact_compares_with_numpy_scalar_on_either_side(self):
        one = self.np.int64(1)
        self.assertEqual(exact(1) < one, False)
        self.assertEqual(exact(1) == one, True)
        self.assertEqual(one < exact(1), False)
        self.assertEqual(one == exact(1), True)

    def test_ufuncs_on_exact_match_float(self):
        np = self.np
        for ufunc in [np.exp, np.tanh, np.sign, np.abs, np.isfinite]:
            with self.subTest(ufunc=ufunc.__name__):
                self.assertEqual(ufunc(exact(0.3)), ufunc(0.3))

    def test_clip_on_exact_matches_float(self):
        self.assertEqual(self.np.clip(exact(0.3), 0, 1), self.np.clip(0.3, 0, 1))

    def test_exact_times_array_scales_elements(self):
        actual = exact(0.5) * self.np.array([1, 3])
        self.assertEqual(actual.tolist(), [0.5, 1.5])

    def test_vector_operators_accept_array_as_left_operand(self):
        array = self.np.array([1, 2])
        w = vector([3, 0.5])
        self.assertEqual(array @ w, 4)
        self.assertEqual(array + w, (4, 2.5))

    def test_linalg_norm_accepts_vector(self):
        self.assertEqual(self.np.linalg.norm(vector([3, 4])), 5)
