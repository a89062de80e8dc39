"""From a question and the sentences in scope to a few findings, each with its chance."""
