"""What an operator watches: health, metrics, logs and the staff page."""
