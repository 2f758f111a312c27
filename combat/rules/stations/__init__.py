"""The jobs aboard a craft, apart from flying it and firing its guns."""
