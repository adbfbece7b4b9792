"""N-gram language models and perplexity."""
