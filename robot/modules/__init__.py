"""The modules that fill the stack's layers. `catalogue` registers them."""
