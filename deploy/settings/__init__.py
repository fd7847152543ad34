"""Settings, all from the environment. docs/operators.md lists them."""

from deploy.settings.api import *  # noqa: F403
from deploy.settings.bots import *  # noqa: F403
from deploy.settings.environment import *  # noqa: F403
from deploy.settings.security import *  # noqa: F403
from deploy.settings.services import *  # noqa: F403
from deploy.settings.site import *  # noqa: F403
