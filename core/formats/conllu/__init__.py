"""CoNLL-U, CoNLL-U Plus and CoNLL-X.

So that a file comes back byte for byte, words carry these columns beside the usual ones:

comments            on a sentence's first word: its comment lines. A NUL stands for the sentence's text
token_misc, …       on a token's first word: the other fields of its range line
empty_nodes         the lines of the empty nodes that follow the word
empty_nodes_before  on a sentence's first word: those that precede it
plus:NAME           an added column of CoNLL-U Plus
"""
