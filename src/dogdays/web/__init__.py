"""The site: thin views, and their mail."""
