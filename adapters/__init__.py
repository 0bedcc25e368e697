"""The platforms. Each adapter translates between one service and the types in `adapters.base`."""
