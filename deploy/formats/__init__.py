"""How each language writes a date, where Django has no such format. `FORMAT_MODULE_PATH` names this package."""
