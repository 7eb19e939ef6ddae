from .audit import *
from .cfr import *
from .coach import *
from .env import *
from .files import *
from .game import *
from .infosets import *
from .lp import *
from .match import *
from .multiway import *
from .play import *
from .profile import *
from .research import *
from .self_play import *
from .strategy import *
from .subgame import *
from .train import *

def available_threads() -> int: ...
def physical_memory() -> int: ...
def instruction_set() -> str: ...
def supported_instruction_sets() -> list[str]: ...
def use_instruction_set(name: str, /) -> None: ...
