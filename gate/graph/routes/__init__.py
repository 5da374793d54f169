"""HTTP routes, and the requests that ask for them. Frameworks are rows in each `routes.toml`."""
