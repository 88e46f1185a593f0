"""HTTP below the views: the server, proxies, size limits and error replies."""
