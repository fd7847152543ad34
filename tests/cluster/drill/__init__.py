"""`make drill`: breaks a busy cluster in every way that it should survive, and then audits it."""
