"""What all pages share: cards, forms, result pages and previews. Also the home and rules pages."""
