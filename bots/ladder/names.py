"""The ladder's kinds of job, and the topic that its pages follow."""

CHECK_VERSION = "check_version"
PLAY_SERIES = "play_series"
FIT_RATINGS = "fit_ratings"
LADDER_TOPIC = "ladder"
