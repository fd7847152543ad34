"""`make drill`: breaks a busy site in every way that it should survive, and then audits it."""
