"""HTTP below the views: the server, proxies, clients' shares, size limits and error replies."""
