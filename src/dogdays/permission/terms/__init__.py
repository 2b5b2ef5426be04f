"""Terms of use: finding them, and telling whether they forbid automated access."""
