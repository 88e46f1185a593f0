"""The life cycle that every kind of job shares: submit, claim, finish, recover, own."""
