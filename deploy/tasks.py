"""The chores of looking after an embedded site."""

import logging

from core import disk
from core.jobs import periodic
from deploy.ops.backup import automatic

logger = logging.getLogger(__name__)


@periodic("back_up", every=15)
def back_up() -> None:
    """Begin a backup if one is due."""
    automatic.keeper.look()


@periodic("watch_disk", every=600)
def watch_disk() -> None:
    """Warn whoever reads the log that the disk is nearly full."""
    if disk.is_low():
        logger.warning("The data folder's disk has only %d MB left.", (disk.free_bytes() or 0) >> 20)
