"""One regression or classification tree, grown or given; or several given trees, bagged."""
