"""The forms and views of an account."""
