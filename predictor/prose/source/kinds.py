"""The numbers that the table of languages and the kernels share."""

# What a rule finds.
CODE = 0  # nothing to read, though it may hold a quote or a comment's mark: 'x', /[#"]/
COMMENT = 1
STRING = 2
DOCSTRING = 3  # a string that documents, such as one that is a whole statement of Python
ELEMENT = 4  # an element of JSX, which the lexer reports as the TEXT within it
TEXT = 5

# Where a rule's opener must stand.
ANYWHERE = 0
WORD_START = 1  # not within a name, nor after a sigil such as $
AFTER_SPACE = 2  # after white space, or first in its line
LINE_START = 3  # with only an indent before it
MARGIN = 4  # in the first column
OPERAND = 5  # where a value may start, so that / is no division and < no comparison
