"""`tengen train`. Only `settings` and `command` can be imported without PyTorch."""
