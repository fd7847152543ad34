"""The ladder's kinds of job, and the topic that its pages follow."""

CHECK_VERSION = "check_version"
PLAY_SERIES = "play_series"
FIT_RATINGS = "fit_ratings"
FIT_MANY_RATINGS = "fit_many_ratings"
LADDER_TOPIC = "ladder"
