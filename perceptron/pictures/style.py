"""Colors and dash patterns."""

# The hues are Okabe and Ito's, which color-blind readers can distinguish.
CLASS_COLORS = {1: "#0072b2", -1: "#d55e00"}  # blue and vermillion
UPDATE_COLOR = "#009e73"
FOREGROUND_COLOR = "#222222"
SECONDARY_COLOR = "#777777"
OLD_WEIGHT_COLOR = "#aaaaaa"
GRID_COLOR = "#e2e2e2"
MODEL_COLORS = [FOREGROUND_COLOR, "#009e73", "#cc79a7", "#e69f00", "#56b4e9"]

DASHED = "6 4"
DOTTED = "2 2"
MODEL_DASHES = [None, "9 5", "2 3"]


def get_model_style(index: int) -> tuple[str, str | None]:
    """Return the color and the dash pattern of one of several models' boundaries."""
    color = MODEL_COLORS[index % len(MODEL_COLORS)]
    if index < len(MODEL_DASHES):
        return color, MODEL_DASHES[index]
    dot_count = index - len(MODEL_DASHES) + 1
    return color, "12 3" + " 2 3" * dot_count
