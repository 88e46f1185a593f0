"""The compiled parts of the coach. Only the modules beside this package call them."""
