"""How a network holds, guards and saves its layers' parameters."""
