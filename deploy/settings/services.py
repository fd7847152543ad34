"""The database, the Celery broker and the channel layer, in each mode."""

from typing import Any

from deploy.settings.environment import DATA_DIR, DATABASE_URL, REDIS_URL, env

DATABASES: dict[str, dict[str, Any]]
if DATABASE_URL:
    DATABASES = {"default": env.db_url_config(DATABASE_URL, engine="core.postgres")}
    DATABASES["default"]["OPTIONS"] = {
        # By default a machine that vanishes is waited for, for hours.
        "connect_timeout": 3,
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "tcp_user_timeout": 30_000,
        **DATABASES["default"].get("OPTIONS", {}),
        "pool": {
            "min_size": 1,
            "max_size": 16,
            "timeout": 20,
            # The pause between tries doubles, for five minutes. Starting afresh keeps it under two seconds.
            "reconnect_timeout": 4,
            "reconnect_failed": lambda pool: pool.check(),
        },
    }
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "pushtable.sqlite3",
            "OPTIONS": {
                # A deferred transaction that later writes fails at once instead of waiting its turn.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Drawings of live pages. Each is checked against the database before use, so processes need not share them.
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 100}}
}

CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_ACKS_LATE = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
# A solo worker runs none while it reconnects.
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_TASK_DEFAULT_QUEUE = "scoring"
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# The sweeper re-sends what is lost, so a request never waits on a broker that is down.
CELERY_TASK_PUBLISH_RETRY = False

CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
CHANNEL_LAYERS: dict[str, Any] = {}
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        # Without these a send waits six seconds for a Redis that is down, and for ever for one that hangs.
        "max_retries": 0,
        "socket_connect_timeout": 2,
        "socket_timeout": 2,
        # With emulated acks, one that fails while Redis restarts keeps the worker's only slot for ever.
        # They would only send a lost task again, which the sweeper does sooner.
        "ack_emulation": False,
    }
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
else:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "core.live.loopback.LoopbackChannelLayer",
        "CONFIG": {"folder": DATA_DIR / "listeners"},
    }
    BROKER_DIR = DATA_DIR / "broker"
    BROKER_DIR.mkdir(exist_ok=True)
    CELERY_BROKER_URL = "filesystem://localhost"
    CELERY_BROKER_TRANSPORT = "deploy.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"data_folder_in": str(BROKER_DIR)}
