"""Pictures of results, as matplotlib figures. It needs the `plot` extra."""

from dudo._public import publish
from dudo.plot.paper import paper_figures
from dudo.plot.solving import check_image_path, convergence, heat_map
from dudo.plot.training import learning_curves

__all__ = ["check_image_path", "convergence", "heat_map", "learning_curves", "paper_figures"]

publish(globals(), __name__)
