import atexit
import os
import shutil
import tempfile

# Before the real settings are read, so that no test can reach a user's data folder.
_folder = os.environ["TURNIEJ_DATA"] = tempfile.mkdtemp(prefix="turniej-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["TURNIEJ_LANGUAGE"] = "en"

from tournament.settings import *  # noqa: E402, F403
from tournament.settings import DATABASES  # noqa: E402

LANGUAGE_CODE = "en"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client would index all the static files.
WHITENOISE_AUTOREFRESH = True
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A real file: threads, backups and erasure all behave differently in memory.
    DATABASES["default"]["TEST"] = {"NAME": os.path.join(_folder, "test.sqlite3")}  # noqa: PTH118
    # Waiting for the disk is left to the tests that kill a real server, which has the real settings.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
