from bots.management.workbench import WorkbenchCommand


class Command(WorkbenchCommand):
    """`pushtable rerun`."""
