"""One person's profile: the words and phrases that they have typed or added.

Read in this order:

- `profile`: the public class. `store` is its SQLite file and `loaded_profile` its copy in memory;
  `connection` keeps the two in step.
- `word_record`, `context_counts` and `recency`: what is counted.
- `passages` and `learning`: from text to counts. `text.privacy` and `gibberish` say what to leave
  out, and `shared_model` which words are typos. `importing` feeds them files.
- `mixture_weights` and `personalizer`: how the counts change completion and correction.
- `forgetting`, `history` and `summary`: erasing, past entries and reports. `removal` gets rid of a
  file that is past erasing.
"""
