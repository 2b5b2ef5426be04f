"""Sites, sources, the consent ledger, night claims, the request log and health."""
