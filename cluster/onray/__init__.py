"""The code that runs inside Ray, or talks to it. No other process imports Ray."""
