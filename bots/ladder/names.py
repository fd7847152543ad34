"""The ladder's kinds of job, the account that its own use, and the topic that its pages follow."""

CHECK_VERSION = "check_version"
PLAY_SERIES = "play_series"
PLAY_SPARE_SERIES = "play_spare_series"
FIT_RATINGS = "fit_ratings"
FIT_MANY_RATINGS = "fit_many_ratings"
LADDER_ACCOUNT = "ladder"
LADDER_TOPIC = "ladder"
