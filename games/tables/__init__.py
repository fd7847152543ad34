"""Live tables. Every change goes through `sitting.sitting_at`, and all that is shown through `sight.Scene`."""
