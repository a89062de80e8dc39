"""The one pipeline that every front end calls, from a collection and settings to a summary."""
