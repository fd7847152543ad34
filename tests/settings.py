"""The site's settings for the test process. Servers that tests start use the real ones."""

import atexit
import os
import shutil
import tempfile

os.environ["PUSHTABLE_DATA"] = tempfile.mkdtemp(prefix="pushtable-test-")
os.environ["PUSHTABLE_BACKUPS"] = "off"
os.environ.setdefault("SECRET_KEY", "only-for-tests-" * 4)
atexit.register(shutil.rmtree, os.environ["PUSHTABLE_DATA"], ignore_errors=True)

from deploy.settings import *  # noqa: E402, F403
from deploy.settings import DATA_DIR, DATABASE_URL, DATABASES  # noqa: E402

if not DATABASE_URL:
    # A file, so that threads lock it as they do in use.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
