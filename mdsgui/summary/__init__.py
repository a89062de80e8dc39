"""The one pipeline that every front end calls, with models, ordering and export."""
