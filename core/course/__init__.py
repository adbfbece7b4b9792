"""The other evaluations of an NLP course: classifiers, language identification, BLEU, perplexity."""
