prune: true
