"""The lecture notes' figures, drawn from your own data, as SVG.

Each function returns a picture: `str()` is its SVG, `.save(path)` writes it, and
notebooks display it. Blue circles are +1 and vermillion squares are -1. One feature is
drawn on a number line; only `draw_curve` takes more than two. Numbers must be within the
range and precision of floats. For LaTeX: `rsvg-convert -f pdf -o a.pdf a.svg`.

coordinates.py, style.py, svg.py     points and sizes; colors; SVG elements
axes.py, viewport.py, page.py        ticks; data to pixels; the legend and the file
scatter.py, correction.py, curve.py  the three types of plot
arguments.py                         validation of `names` and `limits`
"""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil

from perceptron._diagnostics.summary import format_status, get_stop_reason
from perceptron._formatting.formulas import format_short
from perceptron._formatting.text import format_count
from perceptron._input import LabelsLike, MatrixLike, VectorLike
from perceptron._input.arguments import check_bool, check_instance
from perceptron._input.datasets import Dataset, check_X_y
from perceptron.geometry import (
    Hyperplane,
    ModelLike,
    check_model,
    compute_loss,
    divide_by_norm,
    find_mistakes,
)
from perceptron.history import Run, get_run_data
from perceptron.pictures.arguments import check_axis_labels, check_limits
from perceptron.pictures.axes import compute_panel_size, render_captions, render_panel
from perceptron.pictures.coordinates import Size
from perceptron.pictures.correction import render_boundary_plot, render_vector_plot
from perceptron.pictures.curve import render_curve_plot
from perceptron.pictures.page import Fragment, Picture, add_legend, render_model_line
from perceptron.pictures.scatter import DENSE_POINT_THRESHOLD, ScatterPlot
from perceptron.pictures.svg import animate_frames
from perceptron.pictures.viewport import (
    autoscale_viewport,
    fit_viewport_to_limits,
    to_data_points,
)
from perceptron.step import Step, iter_steps

DEFAULT_SIZE = Size(480, 360)
THUMBNAIL_SIZE = Size(200, 200)
MAX_FRAMES = 20
FRAMES_PER_ROW = 4
UPDATE_LEGEND_KEYS = ["mistake", "before", "after"]


def draw(
    model: ModelLike | Mapping[str, ModelLike] | None,
    X: MatrixLike,
    y: LabelsLike,
    *,
    title: str | None = None,
    names: Iterable[str] | None = None,
    limits: Iterable[VectorLike] | None = None,
) -> Picture:
    """Draw the points, the decision boundary and w, and each mistake with its distance.

    >>> from perceptron import Hyperplane
    >>> picture = draw(Hyperplane([3, 4], -5), [[1, 3], [0, 0]], [-1, -1])
    >>> "1 mistake; distance loss 2" in str(picture)  # (3 + 12 - 5) / 5
    True

    model   None draws the points alone. A dict such as {"target": f, "learned": g}
            draws several boundaries, with their names.
    names   The axis labels; by default a frame's columns, or x1 and x2.
    limits  A (low, high) pair for each axis, such as [(0, 5), (0, 5)]. Pictures with the
            same limits are aligned. Points out of view are counted.

    Both axes have the same scale, unless the data is very elongated. Then the picture says
    so, and omits w and the distances, which would not look perpendicular. Past 200 points,
    those that would overlap are drawn once.
    """
    dataset = check_X_y(X, y)
    if model is None or isinstance(model, Mapping):
        return Picture(_render_models(model or {}, dataset, names, limits), title)
    return Picture(_render_model(model, dataset, names, limits), title)


def draw_update(step: Step, *, title: str | None = None) -> Picture:
    """Draw one update: w + rate·y·x head to tail, and the boundary before and after.

    >>> from perceptron import Perceptron
    >>> step = next(Perceptron(weights=[1, 0]).train([[0, 1]], [1]).steps())
    >>> "turns w toward x" in str(draw_update(step))  # from (1, 0) to (1, 1)
    True
    """
    check_instance(step, Step, "step", "one Step, such as next(run.steps())")
    is_null_update = step.mistake and not any(step.x)  # as `train` makes with no bias
    if step.after == step.before and not is_null_update:
        raise ValueError(
            f"the step at pass {step.pass_number}, row {step.row} made no update; "
            "choose one whose .after differs from its .before"
        )
    axis_labels = check_axis_labels(None, len(step.x), step.after.columns)
    boundary_plot = render_boundary_plot(step, axis_labels)
    vector_plot = render_vector_plot(step, axis_labels)
    width, height = compute_panel_size(boundary_plot.size, caption_count=2)
    left_panel = render_panel(vector_plot.content)
    right_panel = render_panel(boundary_plot.content, left=width)
    fragment = Fragment(Size(2 * width, height), left_panel + right_panel)
    return Picture(add_legend(fragment, UPDATE_LEGEND_KEYS), title)


def draw_run(
    run: Run,
    animate: bool = False,
    *,
    title: str | None = None,
    names: Iterable[str] | None = None,
    limits: Iterable[VectorLike] | None = None,
) -> Picture:
    """Draw a frame for each update: the point that caused it, and both boundaries.

    Past 20 updates, 20 evenly spaced ones are drawn. `animate=True` makes the frames an
    animation; a viewer that does not animate shows the last. `names` and `limits` are as
    for `draw`.

    >>> from perceptron import Perceptron
    >>> run = Perceptron().train([[1], [-1]], [1, -1])
    >>> "update 2: pass 1, row 1" in str(draw_run(run))
    True
    """
    data = get_run_data(run)
    animate = check_bool(animate, "animate")
    final = run.hyperplane
    update_steps = data.log.get_update_steps()
    update_indices = _sample_indices(run.updates, MAX_FRAMES)
    steps = list(iter_steps(data, [update_steps[index] for index in update_indices]))
    hyperplanes = [final, *(*(step.before, step.after) for step in steps)]
    size = DEFAULT_SIZE if animate or len(steps) < 2 else THUMBNAIL_SIZE
    plot = _create_scatter_plot(size, data.dataset, hyperplanes, names, limits)
    footnotes = plot.footnotes.copy()
    if len(steps) < run.updates:
        footnotes.append(
            f"A sample: {len(steps)} of {run.updates:,} updates, evenly spaced."
        )

    backgrounds = []  # for each frame, what is drawn under the markers
    foregrounds = []  # and over them
    for index, step in zip(update_indices, steps):
        heading = f"update {index + 1:,}: pass {step.pass_number:,}, row {step.row:,}"
        caption = plot.format_boundary_label(step.after)
        backgrounds.append(_render_background(plot, step.after, heading, caption))
        foregrounds.append(plot.render_update(step, step.row))
    if not steps:
        caption = plot.format_boundary_label(final)
        backgrounds.append(_render_background(plot, final, "no updates", caption))
        foregrounds.append(plot.render_boundary(final))
    if animate:
        backgrounds = [animate_frames(backgrounds)]
        foregrounds = [animate_frames(foregrounds)]
    frames = [
        plot.axes + background + plot.markers + foreground
        for background, foreground in zip(backgrounds, foregrounds)
    ]
    fragment = _tile_panels(frames, plot.viewport.size)
    return Picture(add_legend(fragment, UPDATE_LEGEND_KEYS, footnotes), title)


def draw_curve(run: Run, *, title: str | None = None) -> Picture:
    """Draw the learning curve: the updates in each pass. It reaches 0 at convergence.

    With `restart`, where that count is always 1, draw how many rows each pass visited.

    >>> from perceptron import Perceptron
    >>> run = Perceptron().train([[1], [-1]], [1, -1])
    >>> "Converged: 2 updates in 2 passes" in str(draw_curve(run))
    True
    """
    data = get_run_data(run)
    data.check_has_steps()
    if data.options is not None and data.options.restart:
        y_label = "rows visited"
        counts = [len(data.log.get_pass_steps(n)) for n in range(1, run.passes + 1)]
    else:
        y_label = "updates"
        counts = run.updates_per_pass
    status = format_status(get_stop_reason(data, len(data.find_mistakes())))
    totals = f"{format_count(run.updates, 'update')} in {format_count(run.passes, 'pass')}"
    plot = render_curve_plot(counts, y_label, f"{status}: {totals}")
    size = compute_panel_size(plot.size, caption_count=0)
    return Picture(Fragment(size, render_panel(plot.content)), title)


def _render_model(
    model: ModelLike,
    dataset: Dataset,
    names: Iterable[str] | None,
    limits: Iterable[VectorLike] | None,
) -> Fragment:
    """Return the picture of one model, with its decision regions and mistakes."""
    hyperplane = check_model(model, dataset.X)
    w = hyperplane.w
    b = hyperplane.b
    mistake_rows = find_mistakes(w, b, hyperplane.at_zero, dataset)
    plot = _create_scatter_plot(
        DEFAULT_SIZE, dataset, [hyperplane], names, limits, mistake_rows
    )
    caption = format_count(len(mistake_rows), "mistake")
    if any(w):
        loss = divide_by_norm(compute_loss(w, b, dataset), w)
        caption += f"; distance loss {format_short(loss)}"
    heading = plot.format_boundary_label(hyperplane)
    elements = [
        plot.axes,
        _render_background(plot, hyperplane, heading, caption),
        plot.markers,
        plot.render_boundary(hyperplane),
        plot.render_mistakes(mistake_rows, hyperplane),
    ]
    keys = ["mistake"] if plot.viewport.has_unequal_aspect else ["mistake", "distance"]
    fragment = _tile_panels(["".join(elements)], plot.viewport.size)
    return add_legend(fragment, keys, plot.footnotes)


def _render_models(
    models: Mapping[str, ModelLike],
    dataset: Dataset,
    names: Iterable[str] | None,
    limits: Iterable[VectorLike] | None,
) -> Fragment:
    """Return the picture of any number of `models`, each named in the legend."""
    hyperplanes = [check_model(model, dataset.X) for model in models.values()]
    plot = _create_scatter_plot(DEFAULT_SIZE, dataset, hyperplanes, names, limits)
    content = plot.axes + plot.markers
    model_labels = []
    for index, (name, hyperplane) in enumerate(zip(models, hyperplanes)):
        endpoints = plot.viewport.find_boundary_endpoints(hyperplane)
        content += render_model_line(index, endpoints, "line")
        equation = plot.format_boundary_label(hyperplane)
        rows = find_mistakes(hyperplane.w, hyperplane.b, hyperplane.at_zero, dataset)
        model_labels.append(f"{name}: {equation}; {format_count(len(rows), 'mistake')}")
    fragment = _tile_panels([content], plot.viewport.size)
    return add_legend(fragment, [], plot.footnotes, model_labels)


def _create_scatter_plot(
    size: Size,
    dataset: Dataset,
    hyperplanes: list[Hyperplane],
    names: Iterable[str] | None,
    limits: Iterable[VectorLike] | None,
    mistake_rows: Sequence[int] = (),
) -> ScatterPlot:
    """Return a plot of `dataset` that shows `limits`, or else it and `hyperplanes`."""
    matrix = dataset.X
    columns = matrix.feature_names
    if columns is None and hyperplanes:
        columns = hyperplanes[0].columns
    axis_labels = check_axis_labels(names, matrix.n_features, columns)
    points = to_data_points(matrix.rows)
    if limits is None:
        sampled_rows = mistake_rows[:DENSE_POINT_THRESHOLD]
        viewport = autoscale_viewport(size, points, hyperplanes, axis_labels, sampled_rows)
    else:
        corners = check_limits(limits, matrix.n_features)
        viewport = fit_viewport_to_limits(size, corners, axis_labels)
    return ScatterPlot(viewport, points, dataset.labels)


def _render_background(
    plot: ScatterPlot, hyperplane: Hyperplane, heading: str, caption: str
) -> str:
    regions = plot.render_decision_regions(hyperplane)
    return regions + render_captions(plot.viewport.size, heading, [caption])


def _tile_panels(plots: list[str], plot_size: Size) -> Fragment:
    """Lay out `plots`, each with one caption, in rows of FRAMES_PER_ROW."""
    width, height = compute_panel_size(plot_size, caption_count=1)
    panels = []
    for index, plot in enumerate(plots):
        grid_row, grid_column = divmod(index, FRAMES_PER_ROW)
        panels.append(render_panel(plot, left=grid_column * width, top=grid_row * height))
    column_count = min(len(plots), FRAMES_PER_ROW)
    row_count = ceil(len(plots) / FRAMES_PER_ROW)
    return Fragment(Size(column_count * width, row_count * height), "".join(panels))


def _sample_indices(length: int, max_count: int) -> list[int]:
    """Return up to `max_count` evenly spaced indices below `length`, with both ends."""
    if length <= max_count:
        return list(range(length))
    return [i * (length - 1) // (max_count - 1) for i in range(max_count)]
